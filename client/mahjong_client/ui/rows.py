"""Rows and columns for lists. A row can be clicked, or reached with the arrow keys."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import pygame
from pygame import FRect

from mahjong_client.render import theme
from mahjong_client.render.canvas import Canvas
from mahjong_client.render.text import Style
from mahjong_client.ui.controls import Button, Control, Look
from mahjong_client.ui.events import Input, KeyPress

COLUMN_WIDTH = 128


@dataclass
class RowLink(Button):
    """An invisible button over a row that the screen has drawn."""

    look: Look = "link"

    def draw_face(self, canvas: Canvas, colour: theme.Colour) -> None:
        pass


def row_in(card: FRect, top: float, height: float = 50) -> FRect:
    """A line across a card, inside its margins."""
    return FRect(card.left + 32, card.top + top, card.width - 64, height)


def draw_figures(
    canvas: Canvas,
    figures: Sequence[str],
    row: FRect,
    bright: int | None,
    pitch: float = COLUMN_WIDTH,
) -> None:
    """Columns that end at the row's right. The one at index `bright` stands out."""
    for index, figure in enumerate(figures):
        at = (row.right - 16 - (len(figures) - 1 - index) * pitch, row.centery)
        colour = theme.IVORY if index == bright else theme.MUTED
        canvas.text(figure, at, 17, colour, Style.FIGURES, "right")


def draw_figure_headings(
    canvas: Canvas, headings: Sequence[str], row: FRect, pitch: float = COLUMN_WIDTH
) -> None:
    for index, heading in enumerate(reversed(headings)):
        canvas.caption(heading, (row.right - 16 - index * pitch, row.centery), "right")


def draw_stripe(canvas: Canvas, row: FRect, index: int) -> None:
    if index % 2:
        canvas.box(row, (255, 255, 255, 8), theme.CLEAR, 10)


def draw_nothing_here(canvas: Canvas, area: FRect, why: str) -> None:
    canvas.tile("5z", (area.centerx, area.centery - 56), 54, angle=-6)
    at = (area.centerx, area.centery + 16)
    canvas.paragraph(why, at, area.width - 32, 18, align="centre")


def focus_in_column(controls: Iterable[Control], focus: FRect | None, event: Input) -> FRect | None:
    """Where Up or Down leads from `focus`, if a control like it lies that way."""
    if focus is None or not isinstance(event, KeyPress):
        return None
    downwards = {pygame.K_DOWN: 1, pygame.K_UP: -1}.get(event.code, 0)
    areas = [control.area for control in controls if control.enabled]
    column = [area for area in areas if (area.x, area.size) == (focus.x, focus.size)]
    beyond = [area for area in column if (area.y - focus.y) * downwards > 0]
    return min(beyond, key=lambda area: abs(area.y - focus.y), default=None)
