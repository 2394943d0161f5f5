"""What the solver learns from dead ends. Every clearing line takes a pair from each constraint."""

from collections.abc import Iterable, Sequence
from itertools import combinations

from mahjong_engine.solitaire.budget import StepBudget
from mahjong_engine.solitaire.layout import Mask, indices_in, mask_of

_CONSTRAINTS_PER_STEP = 10


class LearnedConstraints:
    """The constraints so far, and a search for pairs that meet them all.

    A pair is a mask of two tiles. It also has a number, so that a set of pairs is a mask.
    """

    def __init__(self, groups: Iterable[Mask], budget: StepBudget) -> None:
        self._budget = budget
        self._pairs: list[Mask] = []
        self._numbers: dict[Mask, int] = {}
        self._rivals: list[int] = []
        self._constraints: list[int] = []
        self._last_choice = 0
        for group in groups:
            self._number_pairs_of(group)

    def add(self, pairs: Iterable[Mask]) -> None:
        self._constraints.append(mask_of(self._numbers[pair] for pair in pairs))

    def pairs_to_meet(self) -> list[Mask] | None:
        """Pairs that can be taken in one game and that meet every constraint, if there are any."""
        choice = self._choose(self._constraints, banned=0)
        if choice is None:
            return None
        self._last_choice = choice
        return [self._pairs[number] for number in indices_in(choice)]

    def _number_pairs_of(self, group: Mask) -> None:
        first = len(self._pairs)
        pairs = [mask_of(tiles) for tiles in combinations(indices_in(group), 2)]
        is_four = group.bit_count() == 4
        if is_four:
            pairs = pairs[:3]  # Each of these stands also for the two tiles that it leaves.
        with_tile = dict.fromkeys(indices_in(group), 0)
        for number, pair in enumerate(pairs, start=first):
            self._numbers[pair] = number
            if is_four:
                self._numbers[group ^ pair] = number
            for tile in indices_in(pair):
                with_tile[tile] |= 1 << number
        self._pairs += pairs
        for pair in pairs:
            one, other = indices_in(pair)
            self._rivals.append(with_tile[one] | with_tile[other])

    def _choose(self, unmet: Sequence[int], banned: int) -> int | None:
        """Depth first, from the constraint that has the fewest ways left to meet it."""
        if not unmet:
            return 0
        self._budget.spend(2 + len(unmet) // _CONSTRAINTS_PER_STEP)
        allowed = ~banned
        ways = min([constraint & allowed for constraint in unmet], key=int.bit_count)
        for number in (
            *indices_in(ways & self._last_choice),
            *indices_in(ways & ~self._last_choice),
        ):
            bit = 1 << number
            still_unmet = [constraint for constraint in unmet if not constraint & bit]
            choice = self._choose(still_unmet, banned | self._rivals[number])
            if choice is not None:
                return choice | bit
            banned |= bit
        return None
