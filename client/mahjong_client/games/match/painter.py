"""Drawing the board."""

import math
from collections.abc import Collection
from functools import cache, lru_cache

import pygame
from pygame import FRect

from mahjong_client.games.match.animation import (
    GLOW_MS,
    LABEL_MS,
    VANISH_MS,
    ClaimLabel,
    MatchAnimation,
    TileSprite,
    place_of,
)
from mahjong_client.render import theme
from mahjong_client.render.badges import badge
from mahjong_client.render.canvas import Canvas, Point
from mahjong_client.render.text import Style
from mahjong_engine.match.grid import Cell, Grid

TRAY = FRect(288, 84, 704, 662)
_INSIDE = TRAY.inflate(-32, -32)
_CELL_SHAPE = 126 / 96
_TILE_SHARE = 90 / 96
_LIFT = 5
_SPARKS = 5

CLAIM_COLOURS = {"chow": theme.JADE, "pong": theme.GOLD, "kong": theme.CORAL}


def tile_width(grid: Grid) -> float:
    return _cell_width(grid) * _TILE_SHARE


def on_page(grid: Grid, place: Point) -> Point:
    width = _cell_width(grid)
    right, up = place[0] - (grid.columns - 1) / 2, place[1] - (grid.rows - 1) / 2
    return TRAY.centerx + right * width, TRAY.centery - up * width * _CELL_SHAPE


def on_board(grid: Grid, point: Point) -> Point:
    width = _cell_width(grid)
    right, up = (point[0] - TRAY.centerx) / width, (TRAY.centery - point[1]) / width / _CELL_SHAPE
    return right + (grid.columns - 1) / 2, up + (grid.rows - 1) / 2


def centre_of(grid: Grid, cell: Cell) -> Point:
    return on_page(grid, place_of(grid, cell))


@cache
def _cell_width(grid: Grid) -> float:
    """The widest at which the board fits the tray."""
    return min(_INSIDE.width / grid.columns, _INSIDE.height / grid.rows / _CELL_SHAPE)


def paint_board(
    canvas: Canvas,
    animation: MatchAnimation,
    now: int,
    selected: Cell | None = None,
    cursor: Cell | None = None,
    hovered: Cell | None = None,
    marked: Collection[Cell] = (),
) -> None:
    grid = animation.grid
    width = tile_width(grid)
    canvas.card(TRAY, theme.WELL, theme.tint(theme.GOLD, 110))
    with canvas.clipped(TRAY.inflate(-4, -4)):
        lying = (sprite for cell, sprite in animation.sprites.items() if cell != selected)
        canvas.tiles([(sprite.tile, on_page(grid, sprite.place(now))) for sprite in lying], width)
        if hovered != selected and hovered in animation.sprites:
            centre = on_page(grid, animation.sprites[hovered].place(now))
            canvas.ring(_outline(grid, centre, 2), theme.IVORY, 12, 2)
        for sprite in animation.claimed:
            _paint_claimed(canvas, grid, sprite, now)
    if marked:
        _paint_swap(canvas, grid, *marked)
    if selected is not None and selected in animation.sprites:
        x, y = on_page(grid, animation.sprites[selected].place(now))
        canvas.tile(animation.sprites[selected].tile, (x, y - _LIFT), width)
        outline = _outline(grid, (x, y - _LIFT), 4)
        canvas.box(outline, (255, 196, 40, 56), (255, 200, 60, 255), 14, 5)
    elif cursor is not None:
        outline = _outline(grid, centre_of(grid, cursor), 4)
        canvas.box(outline, (70, 190, 255, 44), (90, 200, 255, 255), 14, 5)
    for label in animation.labels:
        if now >= label.at:
            _paint_claim_label(canvas, grid, label, 0 if animation.is_reduced else now - label.at)


def paint_cell_names(canvas: Canvas, grid: Grid) -> None:
    """In the tray's margin, since the coach names swaps as in `c2d2`."""
    for column in range(grid.columns):
        at = on_page(grid, (column, 0))[0], TRAY.bottom - 11
        canvas.text(grid.names[column][0], at, 15, theme.MUTED, Style.BOLD, "centre")
    for row in range(grid.rows):
        at = TRAY.left + 10, on_page(grid, (0, row))[1]
        canvas.text(grid.names[row * grid.columns][1], at, 15, theme.MUTED, Style.BOLD, "centre")


def _outline(grid: Grid, centre: Point, margin: float) -> FRect:
    outline = FRect(0, 0, tile_width(grid) + 2 * margin, tile_width(grid) * 4 / 3 + 2 * margin)
    outline.center = centre
    return outline


def _paint_swap(canvas: Canvas, grid: Grid, first: Cell, second: Cell) -> None:
    """Both cells lit, and a two-headed arrow on the seam between them."""
    start, end = (pygame.Vector2(centre_of(grid, cell)) for cell in (first, second))
    for x, y in (start, end):
        canvas.box(
            _outline(grid, (x, y), 4), theme.tint(theme.JADE, 44), theme.tint(theme.JADE), 14, 5
        )
    seam, along = (start + end) / 2, (end - start).normalize()
    canvas.dot((seam.x, seam.y), 19, theme.JADE)
    canvas.image(_arrow(canvas.pixels(14), along.x, along.y), (seam.x, seam.y))


@lru_cache(maxsize=4)
def _arrow(reach: int, across: float, down: float) -> pygame.Surface:
    image = pygame.Surface((2 * reach + 3, 2 * reach + 3), pygame.SRCALPHA)
    image.fill((*theme.INK, 0))
    middle, along = pygame.Vector2(reach + 1), reach * pygame.Vector2(across, down)
    for way in (along, -along):
        barbs = (middle + 0.21 * way + 0.57 * way.rotate(turn) for turn in (90, -90))
        corners = [round(corner) for corner in (middle + way, *barbs)]
        pygame.draw.aalines(image, theme.INK, True, corners)
        pygame.draw.polygon(image, theme.INK, corners)
    return image


def _paint_claimed(canvas: Canvas, grid: Grid, sprite: TileSprite, now: int) -> None:
    x, y = on_page(grid, sprite.place(now))
    age = now - sprite.claimed_at
    if age < GLOW_MS:
        canvas.tile(sprite.tile, (x, y), tile_width(grid))
        if age >= 0:
            canvas.box(
                _outline(grid, (x, y), 3), (255, 226, 140, 110), theme.tint(theme.GOLD), 13, 3
            )
        return
    gone = min(1, (age - GLOW_MS) / VANISH_MS)
    # The tile shrinks away in the first half, so that it never hides the one falling in.
    if gone < 0.5:
        canvas.image(
            canvas.tile_image(sprite.tile, tile_width(grid)), (x, y), 1 - 1.6 * gone, 2 * gone
        )
    reach = 24 + 62 * (1 - (1 - gone) ** 2)
    angles = [math.tau * spark / _SPARKS + x + y for spark in range(_SPARKS)]
    sparks = [(x + reach * math.cos(angle), y + reach * math.sin(angle)) for angle in angles]
    canvas.dots(sparks, 5 * (1 - gone), theme.GOLD)


def _paint_claim_label(canvas: Canvas, grid: Grid, label: ClaimLabel, age: int) -> None:
    cells, done = label.claim.cells, min(1, age / LABEL_MS)
    (left, low), (right, high) = place_of(grid, cells[0]), place_of(grid, cells[-1])
    # On the seam between two rows, where it covers no tile's index.
    x, y = on_page(grid, ((left + right) / 2, math.floor((low + high) / 2) - 0.2))
    fade = max(0.0, (done - 0.6) / 0.4)
    claim = label.claim
    word = badge(claim.word.capitalize(), canvas.pixels(28), CLAIM_COLOURS[claim.name])
    canvas.image(word, (x, y - 22 * done), fade=fade)
