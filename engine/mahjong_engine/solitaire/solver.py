"""Whether a position can be cleared, after Michiel de Bondt (arXiv 1203.6559).

Once it is settled which tile leaves with which, the order of moves does not matter. So the search
is over pairings. It settles a group only when an optimistic play-out cheats with it, and after a
failure it goes straight back to the latest group that had a part in it.
"""

from collections.abc import Sequence
from typing import Literal, NamedTuple, TypeAlias

from mahjong_engine.solitaire.layout import Mask, Pair, indices_in
from mahjong_engine.solitaire.playout import Playout, play_out
from mahjong_engine.solitaire.position import Position

Verdict: TypeAlias = Literal["clearable", "lost", "undecided"]

STEP_BUDGET = 600_000
"""A step is one tile in one play-out, so a budget gives the same answer on every machine."""

_FIRST_ATTEMPT_PLAYOUTS = 150


class Solution(NamedTuple):
    verdict: Verdict
    line: Sequence[Pair] = ()
    """Matches that clear a clearable position."""
    steps: int = 0


def solve(position: Position, budget: float = STEP_BUDGET) -> Solution:
    """With a budget of `math.inf`, the verdict is never "undecided"."""
    search = _Search(position)
    allowance = _FIRST_ATTEMPT_PLAYOUTS * position.present.bit_count() + 1
    while search.steps < budget:
        try:
            line = search.attempt(min(budget, search.steps + allowance))
        except _OutOfSteps:
            allowance += allowance // 2  # The next attempt starts with the groups most blamed.
        else:
            return Solution("lost" if line is None else "clearable", line or (), search.steps)
    return Solution("undecided", (), search.steps)


class _OutOfSteps(Exception):
    pass


class _Search:
    def __init__(self, position: Position) -> None:
        self.steps = 0
        self._step_limit = 0.0
        self._layout, faces, self._present = position
        self._free = self._layout.free(self._present)
        self._group = [0] * len(faces)
        for group in position.groups():
            for tile in indices_in(group):
                self._group[tile] = group
        self._blame = [0] * len(faces)

    def attempt(self, step_limit: float) -> list[Pair] | None:
        self._step_limit = step_limit
        outcome = self._settle([group & ~(1 << tile) for tile, group in enumerate(self._group)])
        return outcome if isinstance(outcome, list) else None

    def _settle(self, mates: list[Mask]) -> list[Pair] | Mask:
        """A clearing line, or else the groups whose pairings so far rule one out."""
        playout = self._play_out(self._present, self._free, mates)
        if playout.left:
            return self._culprits(playout, mates)
        if not playout.singles:
            return playout.pairs
        tile = max(playout.singles, key=self._blame.__getitem__)
        group, unsettled = self._group[tile], mates[tile] | 1 << tile
        left_at = {each: turn for turn, pair in enumerate(playout.pairs) for each in pair}
        culprits = 0
        # Its likeliest partner is the one that left last, of those that left in a pair.
        for partner in sorted(indices_in(mates[tile]), key=lambda each: -left_at.get(each, -1)):
            pair = 1 << tile | 1 << partner
            outcome = self._settle(_regrouped(mates, pair, unsettled ^ pair))
            if isinstance(outcome, list) or not outcome & group:
                return outcome
            culprits |= outcome
        return culprits & ~group if unsettled == group else culprits

    def _culprits(self, stuck: Playout, mates: list[Mask]) -> Mask:
        """Unsettle each group that holds up the play-out. Those that would unstick it are guilty."""
        culprits = 0
        while suspects := [
            tile
            for tile in indices_in(stuck.waiting & ~culprits)
            if self._group[tile] & ~(1 << tile) & (stuck.waiting | ~stuck.left)
        ]:
            group = self._group[min(suspects, key=self._blame.__getitem__)]
            loosened = _regrouped(mates, group)
            further = self._play_out(stuck.left, list(indices_in(stuck.waiting)), loosened)
            if further.left:
                stuck, mates = further, loosened
            else:
                culprits |= group
        for tile in indices_in(culprits):
            self._blame[tile] += 1
        return culprits

    def _play_out(self, present: Mask, free: Sequence[int], mates: Sequence[Mask]) -> Playout:
        if self.steps >= self._step_limit:
            raise _OutOfSteps
        playout = play_out(self._layout, present, free, mates, self._blame)
        self.steps += (present ^ playout.left).bit_count() + len(free)
        return playout


def _regrouped(mates: list[Mask], *bundles: Mask) -> list[Mask]:
    """Make the tiles of each bundle the mates of each other, and of no others."""
    mates = mates.copy()
    for bundle in bundles:
        for tile in indices_in(bundle):
            mates[tile] = bundle ^ 1 << tile
    return mates
