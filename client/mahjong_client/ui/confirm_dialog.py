"""A dialog that asks a yes-or-no question."""

from collections.abc import Callable

from pygame import FRect

from mahjong_client.render import theme
from mahjong_client.render.canvas import Canvas
from mahjong_client.render.text import Style
from mahjong_client.ui.context import AppContext
from mahjong_client.ui.controls import Button, Look, side_by_side
from mahjong_client.ui.screen import Screen

_CARD = FRect(380, 260, 520, 270)


class ConfirmDialog(Screen):
    """Enter and Escape both mean no."""

    is_overlay = True
    yes_look: Look = "danger"

    def __init__(
        self,
        context: AppContext,
        question: str,
        detail: str,
        no: str,
        yes: str,
        do: Callable[[], object],
    ) -> None:
        super().__init__(context)
        self._question, self._detail, self._no, self._yes, self._do = question, detail, no, yes, do

    def controls(self) -> list[Button]:
        no, yes = side_by_side(FRect(_CARD.left + 36, _CARD.bottom - 88, _CARD.width - 72, 54), 2)
        return [
            Button(no, self._no, self.back, "primary"),
            Button(yes, self._yes, self._confirm, self.yes_look),
        ]

    def update(self, now: int) -> None:
        if self.stack.below_top.dismisses_dialogs():
            self.back()

    def ms_until_redraw(self, now: int) -> int:
        return self.stack.below_top.ms_until_redraw(now)

    def paint(self, canvas: Canvas, now: int) -> None:
        canvas.box(_CARD, theme.SOLID)
        x = _CARD.centerx
        canvas.text(self._question, (x, _CARD.top + 54), 32, style=Style.DISPLAY, align="centre")
        canvas.paragraph(self._detail, (x, _CARD.top + 104), _CARD.width - 72, 17, align="centre")

    def _confirm(self) -> None:
        self.navigator.go_back()
        self._do()
