"""The coach's screen: a chart, the moments that mattered, and the position at the chosen one."""

from functools import partial
from typing import NamedTuple

import pygame
from pygame import FRect

from mahjong_art.formatting import clock_text
from mahjong_client.render import theme
from mahjong_client.render.canvas import PAGE, Canvas
from mahjong_client.render.text import Style
from mahjong_client.screens.coach import move_list
from mahjong_client.screens.coach.chart import PLOT, PaceChart
from mahjong_client.screens.coach.diagram import PositionDiagram
from mahjong_client.screens.coach.run_analysis import RunAnalysis
from mahjong_client.screens.shared.replay_cards import BACK, RETRY, draw_failure, draw_waiting
from mahjong_client.screens.shared.run_titles import run_title
from mahjong_client.screens.shared.try_again import TRY_AGAIN, try_again
from mahjong_client.ui.context import AppContext
from mahjong_client.ui.controls import Button
from mahjong_client.ui.events import Input, KeyPress, PointerEvent
from mahjong_client.ui.screen import Screen

_POSITION = FRect(768, 112, 480, 656)
_INNER = _POSITION.inflate(-40, 0)
_EARLIER = FRect(_INNER.left, _POSITION.top + 14, 52, 36)
_LATER = _EARLIER.move_to(right=_INNER.right)
_DIAGRAM = FRect(_INNER.left, _POSITION.top + 62, _INNER.width, 414)
_TRY_AGAIN = FRect(_INNER.left, _POSITION.bottom - 66, _INNER.width, 50)
_CHART_REACH = PLOT.inflate(32, 32)
_FOUR_LINES = 200
_HOW_TO_CHOOSE = "Choose a line from the list, drag along the chart, or step with the arrow keys."


class _CoachContent(NamedTuple):
    analysis: RunAnalysis
    chart: PaceChart
    diagram: PositionDiagram


class CoachScreen(Screen):
    def __init__(self, context: AppContext, run_id: str) -> None:
        super().__init__(context)
        self.shown: _CoachContent | None = None
        self._run_id = run_id
        self._chosen = 0
        self._is_dragging = False

    def enter(self) -> None:
        if self.shown is None:
            self.error_text = None
            self.run_task(
                partial(RunAnalysis.fetch, self.context.session.client, self._run_id), self._show
            )

    def controls(self) -> list[Button]:
        back = Button(BACK, "← Back", self.back)
        if self.shown is None:
            retry = Button(RETRY, "Ask again", self.enter, "primary")
            return [back, retry] if self.error_text else [back]
        analysis, chosen = self.shown.analysis, self._chosen
        again = partial(try_again, self, self._run_id, analysis.timeline.steps[chosen].number)
        has_later = chosen + 1 < len(analysis.timeline.steps)
        return [
            *move_list.buttons(analysis, chosen, self._choose),
            Button(_EARLIER, "←", partial(self._choose, chosen - 1), enabled=chosen > 0),
            Button(_LATER, "→", partial(self._choose, chosen + 1), enabled=has_later),
            Button(_TRY_AGAIN, TRY_AGAIN, again, "primary", not self.is_busy),
            back,
        ]

    def handle(self, event: Input, now: int) -> None:
        match event:
            case KeyPress(pygame.K_LEFT | pygame.K_RIGHT as code):
                self._choose(self._chosen + (1 if code == pygame.K_RIGHT else -1))
            case PointerEvent(action, at) if self.shown and (
                self._is_dragging or (action == "press" and _CHART_REACH.collidepoint(at))
            ):
                self._is_dragging = action != "release"
                self._choose(self.shown.analysis.nearest(self.shown.chart.time_at(at[0])))
            case _:
                super().handle(event, now)

    def paint(self, canvas: Canvas, now: int) -> None:
        canvas.text("Coach", (PAGE.centerx, 44), 34, style=Style.DISPLAY, align="centre")
        if self.shown is None:
            draw_waiting(canvas, "" if self.error_text else "Going through the moves…")
            return
        analysis, chart, diagram = self.shown
        player, title = analysis.coaching.paces[0].name, run_title(analysis.timeline.run)
        about = f"{player} · {title} · {analysis.summary}"
        if not self.error_text:
            canvas.text(about, (PAGE.centerx, 86), 16, theme.MUTED, align="centre", fit=1216)
        chart.draw(canvas, self._chosen)
        move_list.draw(canvas, analysis)
        canvas.card(_POSITION)
        played = analysis.timeline.steps[self._chosen].move
        diagram.draw(canvas, self._chosen, analysis.better_than(self._chosen) or played, _DIAGRAM)
        self._draw_remark(canvas, analysis)

    def draw_error(self, canvas: Canvas, error_text: str) -> None:
        if self.shown:
            canvas.text(error_text, (PAGE.centerx, 86), 16, theme.CORAL, align="centre", fit=1216)
        else:
            draw_failure(canvas, "The coach cannot go through this run", error_text)

    def _draw_remark(self, canvas: Canvas, analysis: RunAnalysis) -> None:
        place = f"Move {self._chosen + 1:,} · {clock_text(analysis.clock_ms(self._chosen), 1)}"
        move = analysis.timeline.steps[self._chosen].move
        if analysis.better_than(self._chosen):
            place += " · better move"
        elif move.isalpha():  # It has no tile to mark.
            place += f" · {move}"
        canvas.text(
            place, (_INNER.centerx, _EARLIER.centery), 19, style=Style.FIGURES, align="centre"
        )
        remark = analysis.remark_on(self._chosen)
        text, colour = (remark, theme.IVORY) if remark else (_HOW_TO_CHOOSE, theme.MUTED)
        size = 16 if len(text) <= _FOUR_LINES else 13
        canvas.paragraph(text, (_INNER.left + 4, _DIAGRAM.bottom + 22), _INNER.w - 8, size, colour)

    def _show(self, analysis: RunAnalysis) -> None:
        self.shown = _CoachContent(
            analysis, PaceChart(analysis), PositionDiagram(self.context, analysis.timeline)
        )
        self._chosen = next((moment.step for moment in [*analysis.lessons, *analysis.pauses]), 0)

    def _choose(self, index: int) -> None:
        if self.shown and 0 <= index < len(self.shown.analysis.timeline.steps):
            self._chosen, self.error_text = index, None
