"""The rules in three pictures, for the “Ready?” screen. They show no faces."""

from pygame import FRect

from mahjong_art import solitaire_guide
from mahjong_client.games.solitaire.tile_images import BLANK, block
from mahjong_client.games.solitaire.tile_positions import TilePositions
from mahjong_client.render.canvas import Canvas, Point
from mahjong_client.render.tiles import seal_surface, ticket_surface
from mahjong_engine.solitaire.layout import Layout

_WIDTH = 54
_PAIR = Layout.of("Pair", [(0, 0, 0), (3, 0, 0)])
_ROW = Layout.of("Row", [(0, 0, 0), (2, 0, 0), (4, 0, 0), (6, 0, 0)])


def _draw_blanks(canvas: Canvas, layout: Layout, centre: Point) -> list[FRect]:
    positions = TilePositions(layout, FRect(centre, (0, 0)).inflate(260, 120), (_WIDTH,))
    free = layout.free(layout.full)
    for index in positions.back_to_front:
        image = block(BLANK, canvas.pixels(_WIDTH), canvas.faces, index not in free)
        canvas.image(image, positions.faces[index].move(-3, 3).center)
    return positions.faces


def _draw_pair(canvas: Canvas, centre: Point) -> None:
    for face in _draw_blanks(canvas, _PAIR, centre):
        canvas.image(seal_surface(canvas.pixels(42)), face.center)


def _draw_row(canvas: Canvas, centre: Point) -> None:
    _draw_blanks(canvas, _ROW, centre)


def _draw_ticket(canvas: Canvas, centre: Point) -> None:
    canvas.image(ticket_surface(canvas.pixels(104)), centre)


REMINDERS = [
    (draw, name, rule)
    for draw, (_, name, rule) in zip(
        (_draw_pair, _draw_row, _draw_ticket), solitaire_guide.REMINDERS, strict=True
    )
]
