"""A solo game on the clock. Time is passed in, as milliseconds on any one scale."""

from collections.abc import Iterable
from typing import Any, Literal, NamedTuple, Self, TypeAlias

from mahjong_engine.errors import IllegalMove
from mahjong_engine.game import Score, Setup, SoloGame

Ending: TypeAlias = Literal["played", "resigned", "expired"]

SOLO_SEAT = 0
RESIGN = "resign"
EXPIRE = "expire"
"""The one move that the server makes: a run's deadline has come."""

# Larger than any game's own key. Otherwise resigning at once would beat a beginner's honest run.
_UNFINISHED = 10**12


class TimedRun(NamedTuple):
    game: SoloGame[Any]
    state: Any
    clock_starts_by: int | None = None
    """When looking runs out, and the clock starts without a move."""
    clock_started_at: int | None = None
    last_move_at: int | None = None
    move_count: int = 0
    ended: Ending | None = None

    @classmethod
    def begin(cls, game: SoloGame[Any], setup: Setup, clock_starts_by: int | None = None) -> Self:
        return cls(game, game.start(setup), clock_starts_by)

    def play(self, move: str, at: int) -> "TimedRun":
        """Make the player's move. Raises `MalformedMove` or `IllegalMove`."""
        self._require_open()
        if move == RESIGN:
            return self._after(self.state, at, "resigned")
        state = self.game.play(self.state, SOLO_SEAT, move)
        if not self.game.to_act(state):
            return self._after(state, at, "played")
        out_of_moves = self.move_count + 1 >= self.game.move_limit
        return self._after(state, at, "expired" if out_of_moves else None)

    def expire(self, at: int) -> "TimedRun":
        self._require_open()
        return self._after(self.state, at, "expired")

    def replay(self, log: Iterable[tuple[str, int]]) -> "TimedRun":
        """Apply stored (move, time) pairs, the server's own included."""
        run = self
        for move, at in log:
            run = run.expire(at) if move == EXPIRE else run.play(move, at)
        return run

    def elapsed_ms(self, now: int) -> int:
        """What the clock shows at `now`. It stops at the last move."""
        if self.ended and self.last_move_at is not None:
            now = self.last_move_at
        return max(0, now - self._clock_start(now))

    def looking_ms(self, now: int) -> int | None:
        """How much looking is left, or `None` where there is no limit."""
        if self.clock_starts_by is None:
            return None
        return 0 if self.move_count else max(0, self.clock_starts_by - now)

    def score(self, now: int) -> Score:
        score = self.game.score(self.state, self.elapsed_ms(now))
        if self.ended == "played":
            return score
        return score._replace(sort_key=_UNFINISHED + score.sort_key)

    def _require_open(self) -> None:
        if self.ended:
            raise IllegalMove("The run is over.")

    def _clock_start(self, now: int) -> int:
        if self.clock_started_at is not None:
            return self.clock_started_at
        return now if self.clock_starts_by is None else min(now, self.clock_starts_by)

    def _after(self, state: Any, at: int, ended: Ending | None) -> "TimedRun":
        if self.last_move_at is not None:
            at = max(at, self.last_move_at)  # A wall clock can be set back.
        started_at = self._clock_start(at)
        return TimedRun(
            self.game, state, self.clock_starts_by, started_at, at, self.move_count + 1, ended
        )
