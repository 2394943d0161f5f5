"""Foreseeing a board so full of tiles that wait for the pile that nothing can be claimed."""

from collections.abc import Sequence
from functools import lru_cache
from typing import TypeAlias

from mahjong_engine.match.codes import CODE_LIMIT
from mahjong_engine.match.solver.outlook import STRANDED
from mahjong_engine.match.solver.position import Position
from mahjong_engine.match.solver.splits import FAMILIES, best_openings

# Tiles waiting on a board of 35 cells.
_WORTH_WATCHING = 25
_ROOMY = 28
_JAMMED = 33

_MOST_NARROWS = 10
_NARROWS_APART = 3
_CROWDING = 2

Narrow: TypeAlias = tuple[int, bytes]
"""A point in the pile: how many tiles are still to come, and how many of each code."""


def narrows_ahead(position: Position) -> list[Narrow]:
    """The few points at which the most tiles will be waiting, the worst first."""
    to_come = bytearray(CODE_LIMIT)
    points = []
    for count, code in enumerate(reversed(position.pile), 1):
        to_come[code] += 1
        points.append((_waiting_tiles(position.stock, bytes(to_come)), count, bytes(to_come)))
    narrows: list[Narrow] = []
    for waiting, count, codes in sorted(points, reverse=True):
        is_apart = all(abs(count - other) >= _NARROWS_APART for other, _ in narrows)
        if waiting >= _WORTH_WATCHING and is_apart:
            narrows.append((count, codes))
    return narrows[:_MOST_NARROWS]


def crowding(position: Position, narrows: Sequence[Narrow]) -> int:
    """What the narrows still ahead are likely to cost."""
    ahead = [codes for count, codes in narrows if count <= len(position.pile)]
    waiting = [_waiting_tiles(position.stock, codes) for codes in ahead]
    jam = STRANDED if max(waiting, default=0) >= _JAMMED else 0
    return jam + sum(_CROWDING * (tiles - _ROOMY) ** 2 for tiles in waiting if tiles > _ROOMY)


def _waiting_tiles(stock: bytes, to_come: bytes) -> int:
    """The fewest tiles on the board before `to_come` is drawn, if none is needlessly stranded."""
    return sum([_waiting(stock[family], to_come[family]) for family in FAMILIES.values()])


@lru_cache(maxsize=1 << 16)
def _waiting(counts: bytes, to_come: bytes) -> int:
    drawn = bytes(map(int.__sub__, counts, to_come))
    return sum(drawn) - _claimable(counts, drawn)


@lru_cache(maxsize=1 << 16)
def _claimable(counts: bytes, drawn: bytes) -> int:
    """The most of `drawn` that can go, over the ways to split `counts` with the fewest strays."""
    if not any(drawn):
        return 0
    most = 0
    for chows, alone, rest in best_openings(counts):
        for early in range(min(chows, *drawn[:3]) + 1):
            claimed = 3 * early + (alone if 3 <= alone <= drawn[0] - early else 0)
            left = drawn[1:]
            if chows:
                left = (
                    bytes((min(left[0] - early, rest[0]), min(left[1] - early, rest[1]))) + left[2:]
                )
            most = max(most, claimed + _claimable(rest, left))
    return most
