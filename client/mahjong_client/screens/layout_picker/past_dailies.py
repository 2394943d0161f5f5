"""The daily tables that have been revealed, fetched a few pages at a time."""

from functools import partial

from mahjong_client.api import Daily, Run
from mahjong_client.ui.screen import Screen
from mahjong_engine.solitaire.game import Solitaire

_BATCH = 30


class PastDailies:
    def __init__(self, screen: Screen) -> None:
        self.days: list[Daily] = []
        """The newest first."""
        self._screen = screen

    def refresh(self) -> None:
        self._fetch(None)

    def have_at_least(self, count: int) -> None:
        if 0 < len(self.days) < count and self.days[-1].number > 1:
            self._fetch(self.days[-1])

    def is_overdue(self, run: Run) -> bool:
        return bool(run.day and self.days and run.day <= self.days[0].date)

    def _fetch(self, before: Daily | None) -> None:
        context, day = self._screen.context, before.date if before else None
        fetch = partial(
            context.session.client.dailies, before=day, limit=_BATCH, game=Solitaire.name
        )
        context.tasks.start(fetch, self._add, self._screen.show_error)

    def _add(self, fetched: list[Daily]) -> None:
        revealed = {daily.date: daily for daily in (*self.days, *fetched) if daily.seed}
        self.days = [revealed[day] for day in sorted(revealed, reverse=True)]
