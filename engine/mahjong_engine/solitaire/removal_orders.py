"""Orders in which places can be emptied two at a time, whatever their faces."""

from collections.abc import Iterator
from itertools import combinations

from mahjong_engine.solitaire.layout import Layout, Mask, Pair, indices_in, mask_of
from mahjong_engine.solitaire.seeded_random import SeededRandom

_RANDOM_TRIES = 8
_SEARCH_STEPS = 1_000_000


def lifting_order(layout: Layout, present: Mask, chance: SeededRandom) -> list[Pair] | None:
    """Pairs of free places that empty the layout, or `None` if a bounded search finds none."""
    for _ in range(_RANDOM_TRIES):
        if (order := _at_random(layout, present, chance)) is not None:
            return order
    return _by_search(layout, present, chance)


def _at_random(layout: Layout, present: Mask, chance: SeededRandom) -> list[Pair] | None:
    order, free = [], layout.free(present)
    while len(free) >= 2:
        first, second = free.pop(chance.below(len(free))), free.pop(chance.below(len(free)))
        order.append((first, second))
        present ^= 1 << first | 1 << second
        for index in layout.free_among(
            layout.blocked_by[first] + layout.blocked_by[second], present
        ):
            if index not in free:
                free.append(index)
    return None if present else order


def _by_search(layout: Layout, present: Mask, chance: SeededRandom) -> list[Pair] | None:
    """Depth first, lifting from the tallest piles, since it is they that get left over."""
    depths = _pile_depths(layout, present)
    tallest_first = sorted(chance.shuffled(depths), key=lambda index: -depths[index])
    dead_ends: set[Mask] = set()
    steps = 0

    def choices(left: Mask) -> Iterator[Pair]:
        free = layout.free_among(tallest_first, left)
        tallest = next(depths[index] for index in tallest_first if left >> index & 1)
        # No two tiles of one pile can leave together.
        return combinations(free if 2 * tallest <= left.bit_count() else [], 2)

    def search(left: Mask) -> list[Pair] | None:
        nonlocal steps
        if not left:
            return []
        steps += len(depths)
        for pair in choices(left):
            steps += 1
            if steps > _SEARCH_STEPS:
                return None
            rest = left ^ mask_of(pair)
            if rest not in dead_ends and (order := search(rest)) is not None:
                return [pair, *order]
        dead_ends.add(left)
        return None

    return search(present)


def _pile_depths(layout: Layout, present: Mask) -> dict[int, int]:
    """For each tile, the longest chain of tiles that runs down from it, itself included."""
    depths = dict.fromkeys(indices_in(present), 1)
    for index in depths:  # From the bottom up.
        for upper in indices_in(layout.blockers[index].above & present):
            depths[upper] = max(depths[upper], depths[index] + 1)
    return depths
