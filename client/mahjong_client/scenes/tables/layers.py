"""Tiles at rest, worked out a rack or a pond at a time, since a move changes few of those."""

from collections.abc import Iterable, Set
from functools import lru_cache

from mahjong_art import FaceSet
from mahjong_client.render import theme
from mahjong_client.render.canvas import Canvas
from mahjong_client.render.strokes import Stroke
from mahjong_client.scenes.tables.gilding import draw_tile
from mahjong_client.scenes.tables.pieces import Layer, Name
from mahjong_client.scenes.tables.places import tile_area
from mahjong_engine.tiles import Tile


def paint_resting(
    canvas: Canvas, layers: Iterable[Layer], left_out: Set[Name], gold: Tile | None
) -> None:
    for layer in layers:
        absent = frozenset(filter(layer.pieces.__contains__, left_out))
        canvas.strokes += _strokes(layer, absent, gold, canvas.size, canvas.faces)


@lru_cache(maxsize=16)
def _strokes(
    layer: Layer, absent: Set[Name], gold: Tile | None, window: tuple[int, int], faces: FaceSet
) -> list[Stroke]:
    canvas = Canvas(window)
    canvas.chosen_faces = faces
    for name, piece in layer.pieces.items():
        if name in absent:
            continue
        if piece.overlaps:
            shadow = tile_area(piece.at, piece.width).move(-1, 0)
            canvas.box(shadow, (60, 40, 8, 110), theme.CLEAR, 4)
        draw_tile(canvas, piece.tile, piece.at, piece.width, gold, piece.angle)
    return canvas.strokes
