"""Draws the tiles that are not moving. Each group is cached, since a move changes few of them."""

from collections.abc import Iterable, Set
from functools import lru_cache

from mahjong_art import FaceSet
from mahjong_client.games.table.areas import tile_area
from mahjong_client.games.table.gold_tiles import draw_tile
from mahjong_client.games.table.tile_positions import TileGroup, TileKey
from mahjong_client.render import theme
from mahjong_client.render.blits import Blit
from mahjong_client.render.canvas import Canvas
from mahjong_engine.tiles import Tile


def paint_resting(
    canvas: Canvas, groups: Iterable[TileGroup], left_out: Set[TileKey], gold: Tile | None
) -> None:
    for group in groups:
        absent = frozenset(filter(group.placed_tiles.__contains__, left_out))
        canvas.blits += _blits(group, absent, gold, canvas.size, canvas.faces)


@lru_cache(maxsize=16)
def _blits(
    group: TileGroup,
    absent: Set[TileKey],
    gold: Tile | None,
    window: tuple[int, int],
    faces: FaceSet,
) -> list[Blit]:
    canvas = Canvas(window)
    canvas.chosen_faces = faces
    for name, placed in group.placed_tiles.items():
        if name in absent:
            continue
        if placed.overlaps:
            shadow = tile_area(placed.at, placed.width).move(-1, 0)
            canvas.box(shadow, (60, 40, 8, 110), theme.CLEAR, 4)
        draw_tile(canvas, placed.tile, placed.at, placed.width, gold, placed.angle)
    return canvas.blits
