"""A question over another scene."""

from collections.abc import Callable

from pygame import FRect

from mahjong_client.render import theme
from mahjong_client.render.canvas import Canvas
from mahjong_client.render.text import Style
from mahjong_client.ui.controls import Button, Look, side_by_side
from mahjong_client.ui.scene import Scene
from mahjong_client.ui.stage import Stage

_CARD = FRect(380, 260, 520, 270)


class ConfirmScene(Scene):
    """Enter and Escape both mean no."""

    is_overlay = True
    yes_look: Look = "danger"

    def __init__(
        self, stage: Stage, question: str, detail: str, no: str, yes: str, do: Callable[[], object]
    ) -> None:
        super().__init__(stage)
        self._question, self._detail, self._no, self._yes, self._do = question, detail, no, yes, do

    def controls(self) -> list[Button]:
        no, yes = side_by_side(FRect(_CARD.left + 36, _CARD.bottom - 88, _CARD.width - 72, 54), 2)
        return [
            Button(no, self._no, self.back, "primary"),
            Button(yes, self._yes, self._agree, self.yes_look),
        ]

    def update(self, now: int) -> None:
        if self.stage.scenes[-2].needs_the_screen():
            self.back()

    def rest_ms(self, now: int) -> int:
        return self.stage.scenes[-2].rest_ms(now)

    def paint(self, canvas: Canvas, now: int) -> None:
        canvas.box(_CARD, theme.SOLID)
        x = _CARD.centerx
        canvas.text(self._question, (x, _CARD.top + 54), 32, style=Style.DISPLAY, align="centre")
        canvas.paragraph(self._detail, (x, _CARD.top + 104), _CARD.width - 72, 17, align="centre")

    def _agree(self) -> None:
        self.stage.pop()
        self._do()
