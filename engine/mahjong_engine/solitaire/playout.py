"""The optimistic play-out, in which a tile may leave once one of its mates is free or gone.

No real game gets further, so a play-out that sticks proves the table lost.
"""

from collections.abc import Sequence
from typing import NamedTuple

from mahjong_engine.solitaire.layout import Layout, Mask, Pair, indices_in, mask_of


class Playout(NamedTuple):
    left: Mask
    """The tiles that could not leave."""
    waiting: Mask
    """Those of them that are free."""
    pairs: list[Pair]
    singles: list[int]
    """The tiles that left alone. If none did, `pairs` is a real game."""


def play_out(
    layout: Layout, present: Mask, free: Sequence[int], mates: Sequence[Mask], blame: Sequence[int]
) -> Playout:
    """Take pairs while there are any, and only then let the most blamed tile leave alone."""
    blocked_by, free_among = layout.blocked_by, layout.free_among
    pairs: list[Pair] = []
    singles: list[int] = []
    fresh, hidden, waiting = list(free), present ^ mask_of(free), 0
    while True:
        if fresh:
            tile = fresh.pop()
            partner = waiting & mates[tile]
            if not partner:
                waiting |= 1 << tile
                continue
            other = partner.bit_length() - 1
            pairs.append((other, tile))
            waiting ^= partner
            present ^= partner | 1 << tile
            nearby = blocked_by[tile] + blocked_by[other]
        else:
            widowed = [tile for tile in indices_in(waiting) if mates[tile] & ~present]
            if not widowed:
                return Playout(present, waiting, pairs, singles)
            tile = max(widowed, key=blame.__getitem__)
            singles.append(tile)
            waiting ^= 1 << tile
            present ^= 1 << tile
            nearby = blocked_by[tile]
        for freed in free_among(nearby, present):
            if hidden >> freed & 1:
                hidden ^= 1 << freed
                fresh.append(freed)
