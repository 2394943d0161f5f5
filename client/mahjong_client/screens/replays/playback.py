"""The position in a run's replay, with play, step, seek and speed. It draws nothing."""

from bisect import bisect_right
from itertools import accumulate, pairwise

from mahjong_client.screens.shared.run_timeline import RunTimeline

SPEEDS = (0.5, 1, 2, 4, 8)

# A bot's burst is spread out, and an abandoned run's idle hour is cut short.
_SHORTEST_GAP_MS, _LONGEST_GAP_MS = 40, 10_000
_OPENING_MS = 900


class RunPlayback:
    """Plays a run at its own pace, except that very short and very long gaps are evened out."""

    def __init__(self, timeline: RunTimeline) -> None:
        self.timeline = timeline
        self.speed: float = 1
        self.is_playing = bool(timeline.steps)
        self._clocks = [0, *(step.clock_ms for step in timeline.steps)]
        gaps = [
            min(max(b - a, _SHORTEST_GAP_MS), _LONGEST_GAP_MS) for a, b in pairwise(self._clocks)
        ]
        gaps[:1] = [max(gap, _OPENING_MS) for gap in gaps[:1]]
        self._marks = [0, *accumulate(gaps)]
        self._head: float = 0

    @property
    def moves_made(self) -> int:
        return bisect_right(self._marks, self._head) - 1

    @property
    def is_at_end(self) -> bool:
        return self._head >= self._marks[-1]

    @property
    def share(self) -> float:
        return self._head / max(1, self._marks[-1])

    @property
    def clock_ms(self) -> int:
        """What the player's clock showed."""
        if self.is_at_end:
            return self._clocks[-1]
        made = self.moves_made
        (start, end), (early, late) = self._marks[made : made + 2], self._clocks[made : made + 2]
        return round(early + (late - early) * (self._head - start) / (end - start))

    def advance(self, real_ms: int) -> None:
        if self.is_playing:
            self.skip(real_ms * self.speed)

    def toggle(self) -> None:
        if self.is_at_end:
            self._head = 0
        self.is_playing = not (self.is_playing or self.is_at_end)

    def step(self, moves: int) -> None:
        self.is_playing = False
        self._head = self._marks[min(max(self.moves_made + moves, 0), len(self.timeline.steps))]

    def seek(self, share: float) -> None:
        self._move_to(share * self._marks[-1])

    def skip(self, ms: float) -> None:
        self._move_to(self._head + ms)

    def change_speed(self, notches: int) -> None:
        self.speed = SPEEDS[min(max(SPEEDS.index(self.speed) + notches, 0), len(SPEEDS) - 1)]

    def _move_to(self, head: float) -> None:
        self._head = min(max(head, 0), self._marks[-1])
        self.is_playing = self.is_playing and not self.is_at_end
