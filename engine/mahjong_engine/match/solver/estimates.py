"""Estimates the work left in a position, in tenths of a swap, to guide the search."""

from collections.abc import Sequence
from functools import lru_cache

from mahjong_engine.match.codes import CODES
from mahjong_engine.match.grid import Cell, Grid
from mahjong_engine.match.solver.distances import Distances, distances_on
from mahjong_engine.match.solver.splits import FAMILIES, openings
from mahjong_engine.match.solver.targets import MeldCodes
from mahjong_engine.tiles import HONOURS

SWAP = 10
STRANDED = 400
_CHOW = 26
_PONG = 22
_KONG = 110
_ALONE = (0, STRANDED, 2 * STRANDED, _PONG, _KONG)
"""By how many copies of a face go into no chow."""
_SCATTER_WEIGHTS = {2: 3, 3: 7, 4: 8}
_USUAL_DISTANCES = {2: 4, 3: 4, 4: 8}
_HONOUR_CODES = [CODES[face] for face in HONOURS]
_FAMILY_OF = {code: FAMILIES[face[1]] for face, code in CODES.items()}


def work_in(stock: bytes) -> int:
    """The cheapest way to split these tiles into chows, pongs, kongs and strays."""
    return sum([_work_of(stock[family]) for family in FAMILIES.values()])


def work_saved(stock: bytes, group: MeldCodes) -> int:
    """How much less work is left without `group`. Far below zero if that strands a tile."""
    family = _FAMILY_OF[group[0]]
    return _saved(stock[family], group, family.start)


def honours_scatter(grid: Grid, stock: bytes, places: Sequence[Sequence[Cell]]) -> int:
    """How much further apart than usual the winds and dragons lie. Their kongs cost the most."""
    scatter, distances = 0, distances_on(grid)
    for code in _HONOUR_CODES:
        cells = places[code]
        if (count := len(cells)) >= 2 and stock[code] > 2:
            further = _apart(distances, cells) - _USUAL_DISTANCES[count]
            scatter += _SCATTER_WEIGHTS[count] * further
    return scatter


def _apart(distances: Distances, cells: Sequence[Cell]) -> int:
    if len(cells) > 2:
        return distances.kong(*cells) if len(cells) == 4 else distances.pong(*cells)
    return distances.between(*cells)


@lru_cache(maxsize=1 << 16)
def _saved(counts: bytes, group: MeldCodes, first_code: int) -> int:
    rest = bytearray(counts)
    for code in group:
        rest[code - first_code] -= 1
    return _work_of(counts) - _work_of(bytes(rest))


@lru_cache(maxsize=1 << 16)
def _work_of(counts: bytes) -> int:
    if not counts:
        return 0
    return min(
        chows * _CHOW + _ALONE[alone] + _work_of(rest) for chows, alone, rest in openings(counts)
    )
