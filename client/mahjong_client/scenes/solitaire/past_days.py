"""The daily tables that have been revealed, fetched a few pages at a time."""

from functools import partial

from mahjong_client.api import Daily, Run
from mahjong_client.ui.scene import Scene
from mahjong_engine.solitaire.game import Solitaire

_BATCH = 30


class PastDays:
    def __init__(self, scene: Scene) -> None:
        self.days: list[Daily] = []
        """The newest first."""
        self._scene = scene

    def refresh(self) -> None:
        self._fetch(None)

    def have_at_least(self, count: int) -> None:
        if 0 < len(self.days) < count and self.days[-1].number > 1:
            self._fetch(self.days[-1])

    def is_overdue(self, run: Run) -> bool:
        return bool(run.day and self.days and run.day <= self.days[0].date)

    def _fetch(self, before: Daily | None) -> None:
        stage, day = self._scene.stage, before.date if before else None
        fetch = partial(stage.session.client.dailies, before=day, limit=_BATCH, game=Solitaire.name)
        stage.errands.start(fetch, self._add, self._scene.complain)

    def _add(self, fetched: list[Daily]) -> None:
        revealed = {daily.date: daily for daily in (*self.days, *fetched) if daily.seed}
        self.days = [revealed[day] for day in sorted(revealed, reverse=True)]
