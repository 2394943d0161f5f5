"""Games in which every move is a free pair taken at random."""

from collections.abc import Iterator

from mahjong_engine.solitaire.layout import indices_in, mask_of
from mahjong_engine.solitaire.position import Position
from mahjong_engine.solitaire.seeded_random import SeededRandom


def careless_games(position: Position, chance: SeededRandom) -> Iterator[bool]:
    """Plays random games without end, and yields whether each got stuck."""
    layout = position.layout
    blocked_by, free_among = layout.blocked_by, layout.free_among
    group_of = {tile: group for group in position.groups() for tile in indices_in(group)}
    opening_pairs = [mask_of(pair) for pair in position.open_pairs()]
    free_at_first = mask_of(layout.free(position.present))
    while True:
        present, seen, pairs = position.present, free_at_first, opening_pairs
        while pairs:
            taken = pairs[chance.below(len(pairs))]
            present ^= taken
            pairs = [pair for pair in pairs if not pair & taken]
            first, second = (taken & -taken).bit_length() - 1, taken.bit_length() - 1
            for tile in free_among(blocked_by[first] + blocked_by[second], present):
                bit = 1 << tile
                if not seen & bit:
                    if mates := group_of[tile] & seen & present:
                        pairs += [bit | 1 << mate for mate in indices_in(mates)]
                    seen |= bit
        yield bool(present)
