"""The base of the screens that are one short form under the game's or the server's name."""

from pygame import FRect

from mahjong_client.render import theme
from mahjong_client.render.canvas import PAGE, Canvas, Point
from mahjong_client.render.text import Style
from mahjong_client.ui.screen import Screen

CARD = FRect(370, 268, 540, 452)
INNER = CARD.inflate(-80, 0)


def card_row(top: float, height: float = 54) -> FRect:
    return FRect(INNER.left, CARD.top + top, INNER.width, height)


def draw_fan(
    canvas: Canvas, centre: Point, width: float, tiles: tuple[str, str, str] = ("1s", "7z", "1p")
) -> None:
    """The game's emblem."""
    (x, y), (left, middle, right) = centre, tiles
    canvas.tile(left, (x - 0.82 * width, y + 0.12 * width), width, angle=14)
    canvas.tile(right, (x + 0.82 * width, y + 0.12 * width), width, angle=-14)
    shadow = FRect(0, 0, width + 5, width * 4 / 3 + 5)
    shadow.center = centre
    canvas.box(shadow, (0, 0, 0, 70), theme.CLEAR, width / 7)
    canvas.tile(middle, centre, width)


class FormScreen(Screen):
    heading = ""
    advice = ""
    error_top = 0.0
    """Where on the card an error is shown."""

    @property
    def name_over_card(self) -> str:
        return "Mahjong Race"

    def paint(self, canvas: Canvas, now: int) -> None:
        draw_fan(canvas, (PAGE.centerx, 104), 72)
        at, room = (PAGE.centerx, 210), PAGE.width - 120
        canvas.text(self.name_over_card, at, 48, theme.IVORY, Style.DISPLAY, "centre", room)
        canvas.card(CARD)
        x = CARD.centerx
        canvas.text(self.heading, (x, CARD.top + 50), 26, theme.IVORY, Style.BOLD, "centre", 480)
        canvas.paragraph(self.advice, (x, CARD.top + 90), INNER.width, 17, align="centre")

    def draw_error(self, canvas: Canvas, error_text: str) -> None:
        at = (CARD.centerx, CARD.top + self.error_top)
        canvas.paragraph(error_text, at, INNER.width + 30, 16, theme.CORAL, "centre")
