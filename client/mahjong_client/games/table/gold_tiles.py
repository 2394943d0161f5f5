"""Draws a tile, tinted if it is Fujian's wild tile, the Gold."""

from mahjong_client.games.table.areas import tile_area
from mahjong_client.render.canvas import Canvas, Point
from mahjong_engine.tiles import Tile


def draw_tile(
    canvas: Canvas, tile: Tile | None, at: Point, width: float, gold: Tile | None, angle: float = 0
) -> None:
    canvas.tile(tile, at, width, angle)
    if tile and tile == gold:
        canvas.box(tile_area(at, width), (255, 190, 20, 64), (255, 190, 40, 255), width / 9, 3)
