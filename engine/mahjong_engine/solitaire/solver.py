"""Whether a position can be cleared, after Michiel de Bondt (arXiv 1203.6559).

Once it is settled which tile leaves with which, the order of moves does not matter, so the search
is over pairings. It plays a game, and from each dead end it learns a constraint: the few pairs that
lead out of it, one of which every clearing line must take. The next game meets all the constraints
so far. When no game can, the table is lost.
"""

from collections.abc import Sequence
from typing import Literal, NamedTuple, TypeAlias

from mahjong_engine.solitaire.budget import OutOfSteps, StepBudget
from mahjong_engine.solitaire.constraints import LearnedConstraints
from mahjong_engine.solitaire.layout import Mask, Pair, indices_in, mask_of
from mahjong_engine.solitaire.playout import Playout, play_out
from mahjong_engine.solitaire.position import Position

Verdict: TypeAlias = Literal["clearable", "lost", "undecided"]

STEP_BUDGET = 600_000
"""A step is about the work of lifting one tile."""


class SolverOutcome(NamedTuple):
    verdict: Verdict
    line: Sequence[Pair]
    """Matches that clear a clearable position."""
    steps: int


def solve(position: Position, steps: float = STEP_BUDGET) -> SolverOutcome:
    """With `math.inf` steps, the verdict is never "undecided"."""
    budget = StepBudget(steps)
    try:
        line = _Search(position, budget).clearing_line()
    except OutOfSteps:
        return SolverOutcome("undecided", (), budget.spent)
    return SolverOutcome("lost" if line is None else "clearable", line or (), budget.spent)


class _Search:
    def __init__(self, position: Position, budget: StepBudget) -> None:
        self._layout, faces, present = position
        self._budget = budget
        self._start = Playout(present, mask_of(self._layout.free(present)), [])
        groups = position.groups()
        self._constraints = LearnedConstraints(groups, budget)
        self._group_of = {tile: group for group in groups for tile in indices_in(group)}
        self._all_mates = _regrouped([0] * len(faces), *groups)
        self._blame = dict.fromkeys(groups, 0)

    def clearing_line(self) -> list[Pair] | None:
        while (pairs := self._constraints.pairs_to_meet()) is not None:
            mates = self._mates_given(pairs)
            game = self._play_out(self._start, self._start.waiting, mates, is_optimistic=False)
            if not game.left:
                return game.pairs
            dead_end = self._narrowed(game, [each & game.left for each in mates])
            self._constraints.add(self._ways_out_of(dead_end))
        return None

    def _mates_given(self, pairs: Sequence[Mask]) -> list[Mask]:
        unpaired = ~sum(pairs)
        return _regrouped([mates & unpaired for mates in self._all_mates], *pairs)

    def _narrowed(self, stuck: Playout, mates: list[Mask]) -> Playout:
        """Plays past the groups that do not cause this dead end, to one with fewer ways out."""
        guilty = 0
        while suspects := [
            self._group_of[tile]
            for tile in indices_in(stuck.waiting & ~guilty)
            if self._all_mates[tile] & (stuck.waiting | ~stuck.left)
        ]:
            group = min(suspects, key=self._blame.__getitem__)
            loosened = _regrouped(mates, group)
            further = self._play_out(stuck, group, loosened, is_optimistic=True)
            if further.left:
                stuck, mates = further, loosened
            else:
                guilty |= group
                self._blame[group] += 1
        return stuck

    def _ways_out_of(self, stuck: Playout) -> list[Mask]:
        """Pairs that could open a dead end: a free tile, and a partner that is free or gone."""
        return [
            1 << tile | 1 << mate
            for tile in indices_in(stuck.waiting)
            for mate in indices_in(self._all_mates[tile] & (stuck.waiting | ~stuck.left))
        ]

    def _play_out(
        self, start: Playout, movers: Mask, mates: Sequence[Mask], is_optimistic: bool
    ) -> Playout:
        end = play_out(self._layout, start, movers, mates, is_optimistic)
        self._budget.spend((start.left ^ end.left).bit_count() + start.waiting.bit_count() // 2)
        return end


def _regrouped(mates: list[Mask], *bundles: Mask) -> list[Mask]:
    """Make the tiles of each bundle the mates of each other, and of no others."""
    mates = mates.copy()
    for bundle in bundles:
        for tile in indices_in(bundle):
            mates[tile] = bundle ^ 1 << tile
    return mates
