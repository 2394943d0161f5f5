"""The parts of a line in a list of players. A bot's name is always marked."""

from dataclasses import dataclass

from pygame import FRect

from mahjong_client.render import theme
from mahjong_client.render.canvas import Canvas, Point
from mahjong_client.render.text import Style
from mahjong_client.ui.controls import Button

_MARK_WIDTH, _GAP = 32, 6


@dataclass
class IconButton(Button):
    """A button too small for its label, which shows one character instead."""

    sign: str = "×"

    def draw_face(self, canvas: Canvas, colour: theme.Colour) -> None:
        canvas.text(
            self.sign, (self.area.centerx, self.area.centery - 1), 20, colour, align="centre"
        )


def draw_readiness(canvas: Canvas, at: Point, is_ready: bool) -> None:
    canvas.dot(at, 11, theme.JADE if is_ready else theme.FELT_CENTRE)
    if is_ready:
        canvas.text("✓", at, 14, theme.INK, Style.BOLD, "centre")


def draw_name(
    canvas: Canvas,
    name: str,
    is_bot: bool,
    at: Point,
    fit: float,
    size: float = 18,
    colour: theme.Colour = theme.IVORY,
) -> float:
    """The name is cut short before the mark is. Returns the width of both."""
    if not is_bot:
        return canvas.text(name, at, size, colour, fit=fit)
    width = canvas.text(name, at, size, colour, fit=fit - _MARK_WIDTH - _GAP)
    mark = FRect(at[0] + width + _GAP, at[1] - 8, _MARK_WIDTH, 17)
    canvas.box(mark, (255, 255, 255, 30), theme.CLEAR, 5)
    canvas.text("BOT", mark.center, 11, theme.MUTED, Style.BOLD, "centre")
    return width + _GAP + _MARK_WIDTH
