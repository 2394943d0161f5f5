"""The player's own times, averages, speed and tiles left, charted for one game at a time."""

from functools import partial

from pygame import FRect

from mahjong_art.progress_charts import NO_RUNS, Chart, charts_of, span_text
from mahjong_client.render import theme
from mahjong_client.render.canvas import PAGE, Canvas
from mahjong_client.screens.progress.charts import draw_chart, mark_near
from mahjong_client.ui.context import AppContext
from mahjong_client.ui.controls import Button, side_by_side
from mahjong_client.ui.events import Input, PointerEvent
from mahjong_client.ui.rows import draw_nothing_here
from mahjong_client.ui.screen import MARGIN, Screen
from mahjong_client.ui.tabs import GAME_LABELS, tabs
from mahjong_protocol.progress import Progress

_FIRST_GAME = FRect(MARGIN, 104, 115, 44)
_BODY = FRect(MARGIN, 160, 1152, 590)
_CARDS = [
    card for top in (0, 303) for card in side_by_side(FRect(MARGIN, _BODY.top + top, 1152, 287), 2)
]
_OLDER, _NEWER = side_by_side(FRect(_BODY.right - 230, 104, 230, 44), 2, gap=10)
_WATCH_BEST = FRect(_BODY.right - 170, 42, 170, 44)


class ProgressScreen(Screen):
    title = "Your progress"

    def __init__(self, context: AppContext) -> None:
        super().__init__(context)
        self.progress: Progress | None = None
        self._charts: list[Chart] = []
        self._game: str | None = None
        """Until the server has said which was last played."""
        self._pages: list[str] = []
        """The `before` of each step back from the latest runs."""

    def enter(self) -> None:
        self._load(self._game, self._pages)

    def controls(self) -> list[Button]:
        buttons = tabs(_FIRST_GAME, GAME_LABELS, self._game or "", partial(self._load, pages=[]))
        progress = self.progress
        if progress and (progress.older or self._pages):
            buttons += [
                Button(_OLDER, "← Older", partial(self.turn_page, 1), enabled=bool(progress.older)),
                Button(_NEWER, "Newer →", partial(self.turn_page, -1), enabled=bool(self._pages)),
            ]
        if progress and progress.best_run_id:
            watch = partial(self.navigator.open_replay, progress.best_run_id)
            buttons.append(Button(_WATCH_BEST, "Watch your best", watch))
        if self.error_text and not progress:
            retry = FRect(_BODY.center, (0, 0)).inflate(200, 50)
            buttons.append(Button(retry, "Try again", self.enter, "primary"))
        return [*buttons, self.back_button()]

    def handle(self, event: Input, now: int) -> None:
        if isinstance(event, PointerEvent) and event.action == "release" and self.progress:
            for chart, card in zip(self._charts, _CARDS, strict=False):
                if mark := mark_near(chart, card, event.at):
                    self.navigator.open_replay(self.progress.runs[mark.run].run_id)
                    return
        super().handle(event, now)

    def turn_page(self, pages: int) -> None:
        if self.progress and not self.is_busy:
            if pages > 0 and self.progress.older:
                self._load(self._game, [*self._pages, self.progress.older])
            elif pages < 0 and self._pages:
                self._load(self._game, self._pages[:-1])

    def paint(self, canvas: Canvas, now: int) -> None:
        if not (self.progress and self.progress.runs):
            canvas.card(_BODY)
            if self.progress:
                draw_nothing_here(canvas, _BODY, NO_RUNS)
            return
        span = span_text(self.progress.runs)
        canvas.text(span, (PAGE.centerx + 60, _FIRST_GAME.centery), 16, theme.MUTED, align="centre")
        for chart, card in zip(self._charts, _CARDS, strict=True):
            draw_chart(canvas, chart, card, mark_near(chart, card, self.context.pointer))

    def _load(self, game: str | None, pages: list[str]) -> None:
        if game != self._game:
            self.progress, self._charts = None, []
        self._game, self._pages, client = game, pages, self.context.session.client
        before = pages[-1] if pages else None
        self.run_task(partial(client.progress, game=game, before=before), self._show)

    def _show(self, progress: Progress) -> None:
        self.progress, self._game, self._charts = progress, progress.game, charts_of(progress)
