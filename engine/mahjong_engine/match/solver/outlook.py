"""A guess at the work left in a position, in tenths of a swap. It steers, and proves nothing."""

from collections.abc import Sequence
from functools import lru_cache

from mahjong_engine.match.grid import COLUMNS, Cell
from mahjong_engine.match.solver.distances import kong_distance, pong_distance
from mahjong_engine.match.solver.position import CODES
from mahjong_engine.match.solver.targets import Group
from mahjong_engine.tiles import HONOURS

SWAP = 10
STRANDED = 400
_CHOW = 26
_PONG = 22
_KONG = 120
_K4 = 7
_K3 = 5
_K2 = 3
_HONOUR_CODES = [CODES[face] for face in HONOURS]
FAMILIES = [slice(CODES[f"1{suit}"], CODES[f"9{suit}"] + 1) for suit in "mps"]
FAMILIES.append(slice(_HONOUR_CODES[0], _HONOUR_CODES[-1] + 1))
_FAMILY_OF = {code: family for family in FAMILIES for code in range(family.start, family.stop)}


def work_in(stock: bytes) -> int:
    """The cheapest way to split these tiles into chows, pongs, kongs and strays."""
    return sum([work_of(stock[family]) for family in FAMILIES])


def work_saved(stock: bytes, group: Group) -> int:
    """How much less work is left without `group`. Far below zero if that strands a tile."""
    family = _FAMILY_OF[group[0]]
    return _saved(stock[family], group, family.start)


def honours_scatter(stock: bytes, places: Sequence[Sequence[Cell]]) -> int:
    """How much further apart than usual the winds and dragons lie. Their kongs cost the most."""
    scatter = 0
    for code in _HONOUR_CODES:
        cells = places[code]
        if len(cells) == 4:
            scatter += _K4 * (kong_distance(*cells) - 8)
        elif len(cells) == 3:
            scatter += _K3 * (pong_distance(*cells) - 4)
        elif len(cells) == 2 and stock[code] > 2:
            low, high = cells
            apart = high // COLUMNS - low // COLUMNS + abs(high % COLUMNS - low % COLUMNS)
            scatter += _K2 * (apart - 4)
    return scatter


@lru_cache(maxsize=1 << 16)
def _saved(counts: bytes, group: Group, first_code: int) -> int:
    rest = bytearray(counts)
    for code in group:
        rest[code - first_code] -= 1
    return work_of(counts) - work_of(bytes(rest))


@lru_cache(maxsize=1 << 16)
def work_of(counts: bytes) -> int:
    """The lowest rank starts some chows, and its other copies go together or not at all."""
    if not counts:
        return 0
    copies = counts[0]
    best = _work_alone(copies) + work_of(counts[1:])
    if len(counts) >= 3:
        for chows in range(1, min(counts[:3]) + 1):
            rest = bytes((counts[1] - chows, counts[2] - chows)) + counts[3:]
            best = min(best, chows * _CHOW + _work_alone(copies - chows) + work_of(rest))
    return best


def _work_alone(copies: int) -> int:
    return copies * STRANDED if copies < 3 else _PONG if copies == 3 else _KONG
