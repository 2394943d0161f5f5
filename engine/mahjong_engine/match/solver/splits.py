"""Dividing tiles into separate melds, wherever they lie.

Tiles here are `counts`: the copies of each face in a suit, from its lowest rank.
"""

from collections.abc import Iterator
from functools import lru_cache

from mahjong_engine.match.codes import CODES

FAMILIES = {
    letter: slice(CODES[f"1{letter}"], CODES[f"{top}{letter}"] + 1)
    for letter, top in ("m9", "p9", "s9", "z7")
}
"""Where each suit lies in a stock. The honours' codes have gaps, so they never chow."""


def openings(counts: bytes) -> Iterator[tuple[int, int, bytes]]:
    """Each way to use the lowest rank: (chows, copies not in them, what is left above it)."""
    yield 0, counts[0], counts[1:]
    if len(counts) >= 3:
        for chows in range(1, min(counts[:3]) + 1):
            rest = bytes((counts[1] - chows, counts[2] - chows)) + counts[3:]
            yield chows, counts[0] - chows, rest


def strays_in(stock: bytes) -> int:
    return sum([strays_of(stock[family]) for family in FAMILIES.values()])


@lru_cache(maxsize=1 << 15)
def strays_of(counts: bytes) -> int:
    """The fewest tiles over. Melds that overlap in one wave can do better, but seldom do.

    >>> strays_of(bytes([1, 1, 4])), strays_of(bytes([2, 1, 1]))
    (0, 1)
    """
    if not counts:
        return 0
    return min(_strays_with(alone, rest) for _, alone, rest in openings(counts))


@lru_cache(maxsize=1 << 15)
def best_openings(counts: bytes) -> list[tuple[int, int, bytes]]:
    fewest = strays_of(counts)
    return [opening for opening in openings(counts) if _strays_with(*opening[1:]) == fewest]


def _strays_with(alone: int, rest: bytes) -> int:
    return (alone if alone < 3 else 0) + strays_of(rest)
