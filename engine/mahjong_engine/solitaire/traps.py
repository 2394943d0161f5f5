"""Legal pairs that lose a table which could still have been cleared."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from mahjong_engine.solitaire.layout import Mask, Pair, mask_of
from mahjong_engine.solitaire.position import Position
from mahjong_engine.solitaire.solver import solve


class Trap(NamedTuple):
    approach: Sequence[Pair]
    """The start of a clearing line, after which the pair lies open."""
    pair: Pair


def traps_in(table: Position, line: Sequence[Pair]) -> Iterator[Trap]:
    """At most one for each face, met by playing a clearing line's pairs in another order."""
    for group in table.groups():
        approach, position = _all_but(group, table, line)
        for pair in position.open_pairs():
            if mask_of(pair) & group and solve(position.without(pair)).verdict == "lost":
                yield Trap(approach, pair)
                break


def _all_but(group: Mask, position: Position, line: Sequence[Pair]) -> tuple[list[Pair], Position]:
    """As much of the line as can be played while this group is left alone."""
    played = []
    for pair in line:
        is_open = len(position.layout.free_among(pair, position.present)) == 2
        if is_open and not mask_of(pair) & group:
            played.append(pair)
            position = position.without(pair)
    return played, position
