"""Playing on for as long as any tile can leave with one of its mates."""

from collections.abc import Sequence
from typing import NamedTuple

from mahjong_engine.solitaire.layout import Layout, Mask, Pair, indices_in


class Playout(NamedTuple):
    left: Mask
    """The tiles that could not leave."""
    waiting: Mask
    """Those of them that are free."""
    pairs: list[Pair]


def play_out(
    layout: Layout, start: Playout, movers: Mask, mates: Sequence[Mask], is_optimistic: bool
) -> Playout:
    """Go on from `start`, whose free tiles are all stuck except, perhaps, the `movers`.

    An optimistic play-out also lets a tile leave alone once one of its mates has gone. No real
    game gets further than that.
    """
    blocked_by, free_among = layout.blocked_by, layout.free_among
    present, waiting = start.left, start.waiting & ~movers
    hidden, fresh = present ^ start.waiting, list(indices_in(start.waiting & movers))
    pairs = []
    while fresh:
        tile = fresh.pop()
        if partner := waiting & mates[tile]:
            other = partner.bit_length() - 1
            pairs.append((other, tile))
            waiting ^= partner
            present ^= partner | 1 << tile
            nearby = blocked_by[tile] + blocked_by[other]
        elif is_optimistic and mates[tile] & ~present:
            present ^= 1 << tile
            nearby = blocked_by[tile]
        else:
            waiting |= 1 << tile
            continue
        for freed in free_among(nearby, present):
            if hidden >> freed & 1:
                hidden ^= 1 << freed
                fresh.append(freed)
    return Playout(present, waiting, pairs)
