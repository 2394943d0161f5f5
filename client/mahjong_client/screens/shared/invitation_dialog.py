"""An invitation as a QR code, for a phone to scan."""

from collections.abc import Callable

from pygame import FRect

from mahjong_client.render import theme
from mahjong_client.render.canvas import Canvas
from mahjong_client.render.qr_codes import draw_qr_code
from mahjong_client.render.text import Style
from mahjong_client.screens.shared.hosting import scanning_advice
from mahjong_client.ui.context import AppContext
from mahjong_client.ui.controls import Button
from mahjong_client.ui.screen import Screen

_CARD = FRect(380, 84, 520, 632)


class InvitationDialog(Screen):
    is_overlay = True

    def __init__(
        self, context: AppContext, title: str, address: str, phase: Callable[[], str]
    ) -> None:
        super().__init__(context)
        self._title, self._address, self._phase = title, address, phase
        self._opened_in = phase()

    def controls(self) -> list[Button]:
        area = FRect(_CARD.left + 36, _CARD.bottom - 88, _CARD.width - 72, 54)
        return [Button(area, "Done", self.back, "primary")]

    def update(self, now: int) -> None:
        if self._phase() != self._opened_in:  # It must not hide the start of a game.
            self.back()

    def ms_until_redraw(self, now: int) -> int:
        return 100

    def paint(self, canvas: Canvas, now: int) -> None:
        x, top, width = _CARD.centerx, _CARD.top, _CARD.width - 48
        canvas.box(_CARD, theme.SOLID)
        canvas.text(self._title, (x, top + 52), 32, style=Style.DISPLAY, align="centre", fit=width)
        draw_qr_code(canvas, self._address, (x, top + 268), 350)
        canvas.text(self._address, (x, top + 474), 17, theme.GOLD, align="centre", fit=width)
        advice = scanning_advice(self.context)
        canvas.text(advice, (x, top + 506), 17, theme.MUTED, align="centre", fit=width)
