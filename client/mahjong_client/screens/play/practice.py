"""Practice: a fresh deck, a seed, a past day, or a run left open."""

from collections.abc import Callable
from datetime import date
from functools import partial

from pygame import FRect

from mahjong_art.formatting import counted, day_text
from mahjong_client.api import Daily, Run
from mahjong_client.errors import LocalError
from mahjong_client.render import theme
from mahjong_client.render.canvas import Canvas
from mahjong_client.screens.shared.challenges import follow_challenge
from mahjong_client.screens.shared.run_titles import run_title
from mahjong_client.ui.context import AppContext
from mahjong_client.ui.controls import Button, Control, RowButton, side_by_side
from mahjong_client.ui.rows import row_in
from mahjong_client.ui.screen import BODY, Screen
from mahjong_client.ui.tabs import race_game_tabs
from mahjong_client.ui.text_field import TextField
from mahjong_engine.registry import MAIN_GAME
from mahjong_engine.timed import count_played

_NEW, _PAST = side_by_side(BODY, 2)
_DAYS_SHOWN, _OPEN_SHOWN = 8, 3


class PracticeScreen(Screen):
    title = "Practice"

    def __init__(self, context: AppContext) -> None:
        super().__init__(context)
        row = row_in(_NEW, 236, 54)
        self._seed = TextField(row.move_to(width=row.width - 112), "Seed", self._seeded)
        self._game = MAIN_GAME
        self._days: list[Daily] = []
        self._open_runs: list[Run] = []
        self._pages: list[date | None] = [None]

    def enter(self) -> None:
        client, before, game = self.context.session.client, self._pages[-1], self._game

        def fetch() -> tuple[list[Daily], list[Run]]:
            end = before or client.daily(game=game).date
            days = client.dailies(before=end, limit=_DAYS_SHOWN + 1, game=game)
            return days, client.my_runs(open=True, ranked=False, limit=_OPEN_SHOWN, game=game)

        self.run_task(fetch, self._show)

    def controls(self) -> list[Control]:
        client = self.context.session.client
        fresh = partial(self._start, partial(client.start_practice, game=self._game))
        play = FRect(self._seed.area.right + 12, self._seed.area.top, 100, 54)
        controls: list[Control] = [
            Button(row_in(_NEW, 68, 64), "Deal a fresh deck", fresh, "primary"),
            self._seed,
            Button(play, "Play", self._seeded, enabled=bool(self._seed.text.strip())),
        ]
        for index, run in enumerate(self._open_runs):
            area, moves = row_in(_NEW, 410 + 58 * index), counted(count_played(run.moves), "move")
            controls.append(RowButton(area, run_title(run), partial(self._play, run), note=moves))
        for index, daily in enumerate(self._days[:_DAYS_SHOWN]):
            start = partial(self._start, partial(client.start_daily, daily.date, game=self._game))
            area, name = row_in(_PAST, 68 + 58 * index), f"Daily #{daily.number}"
            controls.append(RowButton(area, name, start, note=day_text(daily.date)))
        has_earlier, has_later = len(self._days) > _DAYS_SHOWN, len(self._pages) > 1
        if has_earlier or has_later:
            earlier, later = side_by_side(row_in(_PAST, 542, 40), 2)
            controls.append(Button(earlier, "← Earlier", self._earlier, enabled=has_earlier))
            controls.append(Button(later, "Later →", self._later, enabled=has_later))
        return [*controls, self.back_button(), *race_game_tabs(self._game, self._change_game)]

    def paint(self, canvas: Canvas, now: int) -> None:
        canvas.card(_NEW)
        canvas.card(_PAST)
        left, top = _NEW.left + 32, _NEW.top
        canvas.caption("Any deck", (left, top + 42))
        canvas.text("Practice is timed, but never ranked.", (left, top + 160), 16, theme.MUTED)
        canvas.caption("A deck by its seed", (left, top + 212))
        canvas.text(
            "Any text will do. Or paste a “Beat my time” link.", (left, top + 318), 16, theme.MUTED
        )
        canvas.caption("Carry on", (left, top + 384))
        if not self._open_runs:
            canvas.text("No practice run is open.", (left, top + 420), 16, theme.FAINT)
        canvas.caption("Past days", (_PAST.left + 32, top + 42))
        if not self._days and not self.is_busy:
            advice = "Each daily comes here an hour after its day ends."
            canvas.text(advice, (_PAST.left + 32, top + 78), 16, theme.FAINT)

    def _show(self, fetched: tuple[list[Daily], list[Run]]) -> None:
        self._days, self._open_runs = fetched

    def _change_game(self, game: str) -> None:
        self._game, self._pages, self._days, self._open_runs = game, [None], [], []
        self.enter()

    def _earlier(self) -> None:
        self._pages.append(self._days[_DAYS_SHOWN - 1].date)
        self.enter()

    def _later(self) -> None:
        self._pages.pop()
        self.enter()

    def _seeded(self) -> None:
        try:
            if follow_challenge(self.context, self._seed.text):
                return
        except LocalError as error:
            self.show_error(error)
            return
        seed = self._seed.text.strip() or None
        self._start(partial(self.context.session.client.start_practice, seed, game=self._game))

    def _start(self, start: Callable[[], Run]) -> None:
        self.run_task(start, self._play)

    def _play(self, run: Run) -> None:
        self.navigator.open_run(run)
