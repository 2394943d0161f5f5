"""The card that lists the costliest moves and the longest pauses."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

from pygame import FRect

from mahjong_client.render import theme
from mahjong_client.render.canvas import Canvas
from mahjong_client.render.text import Style
from mahjong_client.screens.coach.chart import draw_badge
from mahjong_client.screens.coach.run_analysis import RunAnalysis, span_text
from mahjong_client.ui.controls import Button, Look, side_by_side

_CARD = FRect(32, 436, 720, 332)
_FIRST_LESSON = FRect(_CARD.left + 16, _CARD.top + 46, _CARD.width - 32, 35)
_PAUSES = side_by_side(_FIRST_LESSON.move(0, 235), 3, gap=8)


@dataclass
class _CostlyMoveButton(Button):
    place: int = 0
    cost: str = ""

    def draw_face(self, canvas: Canvas, colour: theme.Colour) -> None:
        left, right, y = self.area.left, self.area.right - 16, self.area.centery
        draw_badge(canvas, self.place, (left + 24, y))
        canvas.text(self.cost, (right, y), 17, theme.CORAL, Style.FIGURES, "right")
        canvas.text(self.label, (left + 46, y), 15, colour, fit=right - left - 98)


@dataclass
class _PauseButton(Button):
    length: str = ""

    def draw_face(self, canvas: Canvas, colour: theme.Colour) -> None:
        left, right, y = self.area.left + 16, self.area.right - 16, self.area.centery
        canvas.text(self.label, (left, y), 15, colour)
        canvas.text(self.length, (right, y), 17, theme.SKY, Style.FIGURES, "right")


def buttons(analysis: RunAnalysis, chosen: int, choose: Callable[[int], None]) -> Iterator[Button]:
    def look(index: int) -> Look:
        return "chosen" if index == chosen else "plain"

    for row, (index, cost_ms, text, _) in enumerate(analysis.lessons):
        area, show = _FIRST_LESSON.move(0, 39 * row), partial(choose, index)
        yield _CostlyMoveButton(
            area, text, show, look(index), place=row + 1, cost=span_text(cost_ms)
        )
    for area, (index, ms, *_) in zip(_PAUSES, analysis.pauses, strict=False):
        label, show = f"Before move {index + 1:,}", partial(choose, index)
        yield _PauseButton(area, label, show, look(index), length=span_text(ms))


def draw(canvas: Canvas, analysis: RunAnalysis) -> None:
    canvas.card(_CARD)
    left = _CARD.left + 24
    canvas.caption("Moves that cost most", (left, _FIRST_LESSON.top - 20))
    if not analysis.lessons:
        nothing = "The coach found no move here that it can prove was costly."
        canvas.text(nothing, (left, _FIRST_LESSON.centery), 16, theme.MUTED)
    canvas.caption("Longest pauses", (left, _PAUSES[0].top - 20))
    if not analysis.pauses:
        canvas.text("None was as long as a second.", (left, _PAUSES[0].centery), 16, theme.MUTED)
