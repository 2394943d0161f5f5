"""A run's moves, grouped by the claim that they lead to."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import median
from typing import NamedTuple, Self, TypeAlias

from mahjong_engine.match.state import MatchState
from mahjong_engine.pace import TimedMoves
from mahjong_engine.tiles import Tile
from mahjong_engine.timed import EXPIRE, RESIGN

Meld: TypeAlias = tuple[Tile, ...]


class ClaimAttempt(NamedTuple):
    """The swaps after one claim, up to and including the next."""

    first: int
    """The number of its first swap, from 1."""
    last: int
    start: MatchState
    before: MatchState
    """Before its last swap."""
    after: MatchState
    took_ms: int
    """From its first swap to its last."""
    waves: Sequence[Sequence[Meld]]
    """What the last swap made, and then what each fall of tiles did."""


class ReplayedRun(NamedTuple):
    """A replayed run, as the coach studies it."""

    attempts: Sequence[ClaimAttempt]
    end: MatchState
    swaps: int
    stopped_by: str | None
    """`resign` or `expire`, if the log ends with one."""
    usual_ms: float
    """The median time for a swap, which leaves out the pauses."""
    mean_ms: float

    @classmethod
    def of(cls, state: MatchState, timed_moves: TimedMoves) -> Self:
        swaps = [(move, ms) for move, ms in timed_moves if move not in (RESIGN, EXPIRE)]
        attempts, start, first = [], state, 1
        for number, (move, ms) in enumerate(swaps, 1):
            before, state = state, state.play(move)
            if state.waves:
                took_ms, waves = ms - swaps[first - 1][1], list(_waves(before, move, state))
                attempts.append(ClaimAttempt(first, number, start, before, state, took_ms, waves))
                start, first = state, number + 1
        stopped_by = timed_moves[-1][0] if len(timed_moves) > len(swaps) else None
        gaps = [later - ms for (_, ms), (_, later) in pairwise(swaps)] or [0]
        return cls(attempts, state, len(swaps), stopped_by, median(gaps), sum(gaps) / len(gaps))


def _waves(before: MatchState, move: str, after: MatchState) -> Iterator[list[Meld]]:
    tiles = {cell: tile or "" for cell, tile in enumerate(before.board)}
    first, second = before.grid.parse_swap(move)
    tiles[first], tiles[second] = tiles[second], tiles[first]
    for settling in after.rounds[:-1]:
        tiles |= {target: tiles[source] for source, target in settling.falls}
        tiles |= dict(settling.draws)
        yield [tuple(tiles[cell] for cell in claim.cells) for claim in settling.claims]
