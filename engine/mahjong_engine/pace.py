"""How a run's time was spent. Times here are readings of the run's own clock."""

from collections.abc import Sequence
from heapq import nlargest
from itertools import pairwise
from typing import Any, TypeAlias

from mahjong_engine.game import Setup, SoloGame
from mahjong_engine.timed import EXPIRE, RESIGN, TimedRun

TimedMoves: TypeAlias = Sequence[tuple[str, int]]

_SHORTEST_WAIT_MS = 1_000


def pace_of(game: SoloGame[Any], setup: Setup, moves: TimedMoves) -> list[tuple[int, int]]:
    """(time, how much is left) at the start, and at each change."""
    run = TimedRun.begin(game, setup)
    pace = [(0, game.remaining(run.state))]
    for move, ms in moves:
        run = run.replay([(move, ms)])
        if (remaining := game.remaining(run.state)) != pace[-1][1]:
            pace.append((ms, remaining))
    return pace


def longest_waits(moves: TimedMoves, count: int) -> list[tuple[int, int]]:
    """(move's number, how long the clock ran before it), the longest first.

    >>> longest_waits([("a", 0), ("b", 400), ("c", 3400), ("d", 4900), ("resign", 9000)], 3)
    [(3, 3000), (4, 1500)]
    """
    waits = [
        (number, ms - before)
        for number, ((_, before), (move, ms)) in enumerate(pairwise([("", 0), *moves]), 1)
        if ms - before >= _SHORTEST_WAIT_MS and move not in (RESIGN, EXPIRE)
    ]
    return nlargest(count, waits, key=lambda wait: wait[1])
