"""Drawing a table: four racks round a tray of discards."""

from collections.abc import Sequence
from functools import lru_cache
from typing import cast

from pygame import Surface

from mahjong_art import FaceSet
from mahjong_client.games.table.animation import CALL_MS, CALL_WORDS, TableAnimation
from mahjong_client.games.table.areas import (
    DISCARD_AREAS,
    LARGE,
    MEDIUM,
    NAMEPLATES,
    RACKS,
    SMALL,
    TRAY,
    side_of,
    tile_area,
)
from mahjong_client.games.table.centre import draw_centre, draw_corners
from mahjong_client.games.table.gold_tiles import draw_tile
from mahjong_client.games.table.marks import draw_feeders
from mahjong_client.games.table.nameplates import SeatedPlayer, draw_nameplate
from mahjong_client.games.table.resting_tiles import paint_resting
from mahjong_client.games.table.tile_positions import TileKey
from mahjong_client.render import theme
from mahjong_client.render.badges import badge
from mahjong_client.render.canvas import Canvas
from mahjong_client.render.tiles import tile_surface
from mahjong_engine.table.options import Options
from mahjong_engine.tiles import ALL_FACES

_LIFT = 7
_CALL_SIZE = 36
_CALL_COLOURS = {"Chow": theme.JADE, "Kong": theme.CORAL}


def faces_of(options: Options) -> FaceSet:
    return cast(FaceSet, options.get("faces", "traditional"))


def prepare(canvas: Canvas) -> None:
    """Draw every face and call now, so that none holds up a frame later."""
    _every_face(canvas.faces, *map(canvas.pixels, (LARGE, MEDIUM, SMALL)))
    _every_call(canvas.pixels(_CALL_SIZE))


@lru_cache(maxsize=2)
def _every_face(faces: FaceSet, *widths: int) -> list[Surface]:
    return [tile_surface(face, width, faces) for face in ALL_FACES for width in widths]


@lru_cache(maxsize=1)
def _every_call(size: int) -> dict[str, Surface]:
    return {word: badge(word, size, _CALL_COLOURS.get(word, theme.GOLD)) for word in CALL_WORDS}


def paint_table(
    canvas: Canvas,
    animation: TableAnimation,
    sitters: Sequence[SeatedPlayer],
    now: int,
    lifted: TileKey | None = None,
    is_covered: bool = False,
) -> None:
    """The middle is left bare when something is to cover it."""
    view = animation.view
    prepare(canvas)
    canvas.card(TRAY, theme.WELL, theme.tint(theme.GOLD, 110))
    for seat, sitter in enumerate(sitters):
        side = side_of(view, seat)
        canvas.card(RACKS[side])
        if not is_covered:
            canvas.card(
                DISCARD_AREAS[side].inflate(8, 7), (255, 255, 255, 9), theme.CLEAR, radius=9
            )
        draw_nameplate(canvas, NAMEPLATES[side], view, seat, sitter)
    if not is_covered:
        draw_corners(canvas, view)
        draw_centre(canvas, view, sitters)
    sliding = animation.sliding(now)
    groups = (group for group in animation.groups if not (is_covered and group.is_discards))
    paint_resting(canvas, groups, {*sliding, lifted} if lifted else {*sliding}, view["gold"])
    if not is_covered:
        _mark_last_discard(canvas, animation, now)
    for name in sliding:
        placed = animation.placed_tiles[name]
        at = animation.place(name, now)
        draw_tile(canvas, placed.tile, at, placed.width, view["gold"], placed.angle)
    if lifted in animation.placed_tiles and lifted not in sliding:
        placed = animation.placed_tiles[lifted]
        at = placed.at[0], placed.at[1] - _LIFT
        canvas.tile(placed.tile, at, placed.width)
        canvas.ring(tile_area(at, placed.width, 2), theme.SKY, 10, 3)
    draw_feeders(canvas, animation, now)
    _paint_calls(canvas, animation, now)


def _mark_last_discard(canvas: Canvas, animation: TableAnimation, now: int) -> None:
    view = animation.view
    if last := view["last_discard"]:
        copies = view["seats"][last["seat"]]["discards"].count(last["tile"])
        name: TileKey = side_of(view, last["seat"]), "discard", last["tile"], copies - 1
        if name not in animation.sliding(now):
            area = tile_area(animation.placed_tiles[name].at, MEDIUM, 3)
            canvas.box(area, theme.tint(theme.FLAME, 30), theme.tint(theme.FLAME), 8, 3)


def _paint_calls(canvas: Canvas, animation: TableAnimation, now: int) -> None:
    for call in animation.calls:
        done = 0 if animation.is_reduced else (now - call.at) / CALL_MS
        image = _every_call(canvas.pixels(_CALL_SIZE))[call.word]
        area = DISCARD_AREAS[call.side]
        canvas.image(image, (area.centerx, area.centery - 16 * done), fade=max(0, 4 * done - 3))
