"""A run's costliest moves and longest pauses, from the server's coach. It draws nothing."""

from typing import NamedTuple, Self

from mahjong_art.formatting import clock_text, counted
from mahjong_client.api import Client
from mahjong_client.screens.shared.run_timeline import RunTimeline
from mahjong_engine.timed import EXPIRE, RESIGN
from mahjong_protocol.coaching import Coaching

_LESSONS_SHOWN = 5


class NotableMove(NamedTuple):
    step: int
    """Its index in the timeline."""
    cost_ms: int
    text: str
    better: str | None = None


class RunAnalysis(NamedTuple):
    timeline: RunTimeline
    coaching: Coaching
    lessons: list[NotableMove]
    pauses: list[NotableMove]

    @classmethod
    def fetch(cls, client: Client, run_id: str) -> Self:
        coaching, timeline = client.coaching(run_id), RunTimeline.of(client.run(run_id))
        lessons = [
            NotableMove(timeline.index_of(lesson.move), lesson.cost_ms, lesson.text, lesson.better)
            for lesson in coaching.lessons[:_LESSONS_SHOWN]
        ]
        pauses = [
            NotableMove(
                timeline.index_of(move), ms, f"The clock ran for {span_text(ms)} before this move."
            )
            for move, ms in ((pause.move, pause.ms) for pause in coaching.pauses)
        ]
        return cls(timeline, coaching, lessons, pauses)

    @property
    def summary(self) -> str:
        made, par = counted(self.coaching.moves, "move"), self.coaching.par
        return f"{made} · par leaves no tile in {par:,}" if par else made

    def clock_ms(self, index: int) -> int:
        """An expiry may come an hour after the last move, so it counts as coming at once."""
        if (step := self.timeline.steps[index]).move != EXPIRE:
            return step.clock_ms
        return self.timeline.steps[index - 1].clock_ms if index else 0

    def remaining(self, index: int) -> int:
        position = self.timeline.positions[index]
        return position.game.remaining(position.state)

    def nearest(self, ms: float) -> int:
        return min(
            range(len(self.timeline.steps)), key=lambda index: abs(self.clock_ms(index) - ms)
        )

    def better_than(self, index: int) -> str | None:
        return next((lesson.better for lesson in self.lessons if lesson.step == index), None)

    def remark_on(self, index: int) -> str:
        said = [moment.text for moment in [*self.lessons, *self.pauses] if moment.step == index]
        endings = {RESIGN: "The run was resigned here.", EXPIRE: "The run expired here."}
        return " ".join(said) or endings.get(self.timeline.steps[index].move, "")


def span_text(ms: int) -> str:
    """
    >>> span_text(5_000), span_text(2_460), span_text(31_400), span_text(83_000)
    ('5 s', '2.5 s', '31 s', '1:23')
    """
    if ms >= 60_000:
        return clock_text(ms, decimals=0)
    return f"{round(ms / 1000, 1 if ms < 10_000 else 0):g} s"
