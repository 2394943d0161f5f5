"""Telling a run that came faster than a person can play."""

from collections.abc import Sequence

from mahjong_engine.timed import TimedRun, count_played

_FEWEST_UNFINISHED_MOVES = 10
"""One drag makes several swaps in an instant, and its player may then give up."""


def is_too_fast(
    run: TimedRun, moves: Sequence[str], dealt_at: int, ended_at: int, rate: float
) -> bool:
    """Judges the whole run's average, never single gaps: a reconnect makes those zero."""
    count = count_played(moves)
    if run.ended == "played":
        return count * 1000 > rate * run.elapsed_ms(ended_at)
    # Moves made offline while looking arrive before the clock starts, so it may show no time.
    return count >= _FEWEST_UNFINISHED_MOVES and count * 1000 > rate * (ended_at - dealt_at)
