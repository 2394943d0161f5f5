"""A tournament's points and tie-breaks, in the server's words."""

from collections.abc import Sequence

from pygame import FRect

from mahjong_client.render import theme
from mahjong_client.render.canvas import Canvas
from mahjong_client.render.text import Style
from mahjong_client.ui.context import AppContext
from mahjong_client.ui.controls import Button
from mahjong_client.ui.screen import Screen

_CARD = FRect(300, 160, 680, 480)


class ScoringDialog(Screen):
    is_overlay = True

    def __init__(self, context: AppContext, sentences: Sequence[str]) -> None:
        super().__init__(context)
        self._sentences = sentences

    def controls(self) -> list[Button]:
        area = FRect(_CARD.left + 40, _CARD.bottom - 88, _CARD.width - 80, 54)
        return [Button(area, "Done", self.back, "primary")]

    def update(self, now: int) -> None:
        if self.stack.below_top.dismisses_dialogs():
            self.back()

    def paint(self, canvas: Canvas, now: int) -> None:
        canvas.box(_CARD, theme.SOLID)
        at = _CARD.centerx, _CARD.top + 54
        canvas.text("Points and ties", at, 32, style=Style.DISPLAY, align="centre")
        y = _CARD.top + 116
        for each in self._sentences:
            y = 16 + canvas.paragraph(each, (_CARD.left + 40, y), _CARD.width - 80, 17, theme.IVORY)
