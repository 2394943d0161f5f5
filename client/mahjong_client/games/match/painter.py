"""Drawing the board."""

import math
from collections.abc import Collection
from functools import lru_cache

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
from mahjong_engine.match.grid import CELL_NAMES, COLUMNS, ROWS, Cell

TILE_WIDTH = 90
_CELL_WIDTH, _CELL_HEIGHT = 96, 126
TRAY = FRect(288, 84, COLUMNS * _CELL_WIDTH + 32, ROWS * _CELL_HEIGHT + 32)
_A1 = (TRAY.left + 16 + _CELL_WIDTH / 2, TRAY.bottom - 16 - _CELL_HEIGHT / 2)
_LIFT = 5
_SPARKS = 5

CLAIM_COLOURS = {"chow": theme.JADE, "pong": theme.GOLD, "kong": theme.CORAL}


def on_page(place: Point) -> Point:
    return _A1[0] + place[0] * _CELL_WIDTH, _A1[1] - place[1] * _CELL_HEIGHT


def on_board(point: Point) -> Point:
    return (point[0] - _A1[0]) / _CELL_WIDTH, (_A1[1] - point[1]) / _CELL_HEIGHT


def paint_board(
    canvas: Canvas,
    animation: MatchAnimation,
    now: int,
    selected: Cell | None = None,
    cursor: Cell | None = None,
    hovered: Cell | None = None,
    marked: Collection[Cell] = (),
) -> None:
    canvas.card(TRAY, theme.WELL, theme.tint(theme.GOLD, 110))
    with canvas.clipped(TRAY.inflate(-4, -4)):
        lying = (sprite for cell, sprite in animation.sprites.items() if cell != selected)
        canvas.tiles([(sprite.tile, on_page(sprite.place(now))) for sprite in lying], TILE_WIDTH)
        if hovered != selected and hovered in animation.sprites:
            centre = on_page(animation.sprites[hovered].place(now))
            canvas.ring(_outline(centre, 2), theme.IVORY, 12, 2)
        for sprite in animation.claimed:
            _paint_claimed(canvas, sprite, now)
    if marked:
        _paint_swap(canvas, *marked)
    if selected is not None and selected in animation.sprites:
        x, y = on_page(animation.sprites[selected].place(now))
        canvas.tile(animation.sprites[selected].tile, (x, y - _LIFT), TILE_WIDTH)
        outline = _outline((x, y - _LIFT), 4)
        canvas.box(outline, (255, 196, 40, 56), (255, 200, 60, 255), 14, 5)
    elif cursor is not None:
        outline = _outline(on_page(place_of(cursor)), 4)
        canvas.box(outline, (70, 190, 255, 44), (90, 200, 255, 255), 14, 5)
    for label in animation.labels:
        if now >= label.at:
            _paint_claim_label(canvas, label, 0 if animation.is_reduced else now - label.at)


def paint_cell_names(canvas: Canvas) -> None:
    """In the tray's margin, since the coach names swaps as in `c2d2`."""
    for column in range(COLUMNS):
        at = on_page((column, 0))[0], TRAY.bottom - 11
        canvas.text(CELL_NAMES[column][0], at, 15, theme.MUTED, Style.BOLD, "centre")
    for row in range(ROWS):
        at = TRAY.left + 10, on_page((0, row))[1]
        canvas.text(CELL_NAMES[row * COLUMNS][1], at, 15, theme.MUTED, Style.BOLD, "centre")


def _outline(centre: Point, margin: float) -> FRect:
    outline = FRect(0, 0, TILE_WIDTH + 2 * margin, TILE_WIDTH * 4 / 3 + 2 * margin)
    outline.center = centre
    return outline


def _paint_swap(canvas: Canvas, first: Cell, second: Cell) -> None:
    """Both cells lit, and a two-headed arrow on the seam between them."""
    start, end = (pygame.Vector2(on_page(place_of(cell))) for cell in (first, second))
    for x, y in (start, end):
        canvas.box(_outline((x, y), 4), theme.tint(theme.JADE, 44), theme.tint(theme.JADE), 14, 5)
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


def _paint_claimed(canvas: Canvas, sprite: TileSprite, now: int) -> None:
    x, y = on_page(sprite.place(now))
    age = now - sprite.claimed_at
    if age < GLOW_MS:
        canvas.tile(sprite.tile, (x, y), TILE_WIDTH)
        if age >= 0:
            canvas.box(_outline((x, y), 3), (255, 226, 140, 110), theme.tint(theme.GOLD), 13, 3)
        return
    gone = min(1, (age - GLOW_MS) / VANISH_MS)
    # The tile shrinks away in the first half, so that it never hides the one falling in.
    if gone < 0.5:
        canvas.image(canvas.tile_image(sprite.tile, TILE_WIDTH), (x, y), 1 - 1.6 * gone, 2 * gone)
    reach = 24 + 62 * (1 - (1 - gone) ** 2)
    angles = [math.tau * spark / _SPARKS + x + y for spark in range(_SPARKS)]
    sparks = [(x + reach * math.cos(angle), y + reach * math.sin(angle)) for angle in angles]
    canvas.dots(sparks, 5 * (1 - gone), theme.GOLD)


def _paint_claim_label(canvas: Canvas, label: ClaimLabel, age: int) -> None:
    cells, done = label.claim.cells, min(1, age / LABEL_MS)
    (left, low), (right, high) = place_of(cells[0]), place_of(cells[-1])
    # On the seam between two rows, where it covers no tile's index.
    x, y = on_page(((left + right) / 2, math.floor((low + high) / 2) - 0.2))
    fade = max(0.0, (done - 0.6) / 0.4)
    name = label.claim.name
    word = badge(name.capitalize(), canvas.pixels(28), CLAIM_COLOURS[name])
    canvas.image(word, (x, y - 22 * done), fade=fade)
