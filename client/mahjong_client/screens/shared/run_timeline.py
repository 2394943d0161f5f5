"""A run, played through once so that any of its positions can be shown."""

from bisect import bisect_left
from typing import NamedTuple, Self

from mahjong_client.api import Run, UpgradeNeeded
from mahjong_client.errors import LocalError
from mahjong_engine import MoveError
from mahjong_engine.registry import solo_rules
from mahjong_engine.timed import PAUSE, RESUME, TimedRun


class TimelineStep(NamedTuple):
    number: int
    """From 1, as in the run's log."""
    move: str
    clock_ms: int


class RunTimeline(NamedTuple):
    run: Run
    steps: list[TimelineStep]
    """Pauses are left out: they take no time, and change nothing."""
    positions: list[TimedRun]
    """Before any step, and after each."""

    @classmethod
    def of(cls, run: Run) -> Self:
        game = solo_rules(run.game, run.rules_version)
        if game is None:
            raise UpgradeNeeded
        log = enumerate(zip(run.moves, run.times_ms, strict=True), 1)
        steps = [
            TimelineStep(number, move, ms)
            for number, (move, ms) in log
            if move not in (PAUSE, RESUME)
        ]
        positions = [TimedRun.begin(game, run.deal, clock_starts_by=0)]
        for number, move, ms in steps:
            try:
                positions.append(positions[-1].replay([(move, ms)]))
            except MoveError as error:
                raise LocalError(f"Move {number} of this run cannot be played. {error}") from None
        return cls(run, steps, positions)

    def index_of(self, number: int) -> int:
        """Which step the log's move of this number is."""
        return bisect_left(self.steps, number, key=lambda step: step.number)

    def showing(self, index: int, clock_ms: int, now: int) -> TimedRun:
        """The position before this step, with its clock set to read `clock_ms` at `now`."""
        return self.positions[index]._replace(clock_started_at=now - clock_ms, ended=None)
