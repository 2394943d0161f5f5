"""Predicts jams: boards full of tiles whose partners are all still in the pile."""

from collections.abc import Sequence
from functools import lru_cache
from typing import TypeAlias

from mahjong_engine.match.codes import CODE_LIMIT
from mahjong_engine.match.solver.estimates import STRANDED
from mahjong_engine.match.solver.position import SearchPosition
from mahjong_engine.match.solver.splits import FAMILIES, best_openings

# The share of the board's cells that waiting tiles fill, in percent.
_WORTH_WATCHING = 72
_ROOMY = 80
_JAMMED = 95

_MOST_BOTTLENECKS = 10
_BOTTLENECKS_APART = 3
_CROWDING = 2

Bottleneck: TypeAlias = tuple[int, bytes]
"""A point in the pile: how many tiles are still to come, and how many of each code."""


def bottlenecks_ahead(position: SearchPosition) -> list[Bottleneck]:
    """The few points at which the most tiles will be waiting, the worst first."""
    to_come = bytearray(CODE_LIMIT)
    points = []
    for count, code in enumerate(reversed(position.pile), 1):
        to_come[code] += 1
        points.append((_waiting_tiles(position.stock, bytes(to_come)), count, bytes(to_come)))
    bottlenecks: list[Bottleneck] = []
    for waiting, count, codes in sorted(points, reverse=True):
        is_apart = all(abs(count - other) >= _BOTTLENECKS_APART for other, _ in bottlenecks)
        is_reached = count >= position.spare_tiles - len(position.board)
        if is_reached and waiting >= _cells(position, _WORTH_WATCHING) and is_apart:
            bottlenecks.append((count, codes))
    return bottlenecks[:_MOST_BOTTLENECKS]


def crowding(position: SearchPosition, bottlenecks: Sequence[Bottleneck]) -> int:
    """What the bottlenecks still ahead are likely to cost."""
    ahead = [codes for count, codes in bottlenecks if count <= len(position.pile)]
    waiting = [_waiting_tiles(position.stock, codes) for codes in ahead]
    jam = STRANDED if max(waiting, default=0) >= _cells(position, _JAMMED) else 0
    roomy = _cells(position, _ROOMY)
    return jam + sum(_CROWDING * (tiles - roomy) ** 2 for tiles in waiting if tiles > roomy)


def _cells(position: SearchPosition, percent: int) -> int:
    return len(position.board) * percent // 100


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
