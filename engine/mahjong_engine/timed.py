"""A solo game on the clock. Time is passed in, as milliseconds on any one scale."""

from collections.abc import Iterable, Iterator
from typing import Any, Literal, NamedTuple, Self, TypeAlias

from mahjong_engine.errors import IllegalMove
from mahjong_engine.game import Score, Setup, SoloGame

Ending: TypeAlias = Literal["played", "resigned", "expired"]

SOLO_SEAT = 0
RESIGN = "resign"
EXPIRE = "expire"
"""A move that only the server makes: a run's deadline has come."""
PAUSE = "pause"
RESUME = "resume"
OFF_THE_BOARD = (EXPIRE, PAUSE, RESIGN, RESUME)
"""They are logged like moves, but players do not count them as moves."""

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
    """The length of its log."""
    ended: Ending | None = None
    is_paused: bool = False
    moves_played: int = 0
    """Those made on the board, which is the count that players are shown."""

    @classmethod
    def begin(cls, game: SoloGame[Any], setup: Setup, clock_starts_by: int | None = None) -> Self:
        return cls(game, game.start(setup), clock_starts_by)

    def play(self, move: str, at: int) -> "TimedRun":
        """Make the player's move. Raises `MalformedMove` or `IllegalMove`."""
        self._require_open()
        if move == RESIGN:
            return self._after(self.state, at, "resigned")
        game = self.game
        unless_over: Ending | None = "expired" if self.move_count + 1 >= game.move_limit else None
        if game.can_pause:
            if self.is_paused != (move == RESUME):
                advice = "Resume the run first." if self.is_paused else "It is not paused."
                raise IllegalMove(advice)
            if move in (PAUSE, RESUME):
                return self._after(self.state, at, unless_over)._replace(is_paused=move == PAUSE)
        state = game.play(self.state, SOLO_SEAT, move)
        return self._after(state, at, unless_over if game.to_act(state) else "played", played=1)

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
        """What the clock shows at `now`. It stops at the last move, and at a pause."""
        if (self.ended or self.is_paused) and self.last_move_at is not None:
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

    def _after(self, state: Any, at: int, ended: Ending | None, played: int = 0) -> "TimedRun":
        if self.last_move_at is not None and at < self.last_move_at:
            at = self.last_move_at  # A wall clock can be set back.
        started_at = at - self.elapsed_ms(at) if self.is_paused else self._clock_start(at)
        return TimedRun(
            self.game,
            state,
            self.clock_starts_by,
            started_at,
            at,
            self.move_count + 1,
            ended,
            moves_played=self.moves_played + played,
        )


def count_played(moves: Iterable[str]) -> int:
    """How many of a log's moves were made on the board.

    >>> count_played(["a", "pause", "resume", "b", "resign"])
    2
    """
    return sum(move not in OFF_THE_BOARD for move in moves)


def clock_readings(log: Iterable[tuple[str, int]], clock_starts_by: int | None) -> Iterator[int]:
    """What the clock showed at each stored (move, time), without playing any.

    >>> list(clock_readings([("a", 150), ("pause", 200), ("resume", 900), ("b", 950)], 100))
    [50, 100, 100, 150]
    """
    started_at = paused_at = None
    for move, at in log:
        if started_at is None:
            started_at = at if clock_starts_by is None else min(at, clock_starts_by)
        if paused_at is not None:
            started_at += at - paused_at
        paused_at = at if move == PAUSE else None
        yield at - started_at
