"""The melds that a board's tiles could make, wherever they lie."""

from collections.abc import Callable, Sequence
from itertools import combinations
from typing import TypeAlias

from mahjong_engine.match.codes import CODE_LIMIT, CODES, TileCode
from mahjong_engine.match.grid import Cell, Grid
from mahjong_engine.match.solver.distances import distances_on
from mahjong_engine.tiles import CHOWS

MeldCodes: TypeAlias = tuple[TileCode, ...]
"""The faces of a chow, pong or kong, rising."""
Target: TypeAlias = tuple[int, MeldCodes, tuple[Cell, ...]]
"""About how many swaps away a group is, and the cells of the tiles that would make it."""

_CHOWS = [tuple(CODES[face] for face in chow) for chow in CHOWS]


def places_on(board: bytes) -> list[list[Cell]]:
    """The cells that hold each code."""
    places: list[list[Cell]] = [[] for _ in range(CODE_LIMIT)]
    for cell, code in enumerate(board):
        places[code].append(cell)
    places[0] = []
    return places


def targets_among(grid: Grid, places: Sequence[Sequence[Cell]]) -> list[Target]:
    """Every meld that the tiles at `places` could be brought together to make."""
    distances = distances_on(grid)
    targets: list[Target] = [
        (distances.chow(low, middle, high), chow, (low, middle, high))
        for chow in _CHOWS
        for low in places[chow[0]]
        for middle in places[chow[1]]
        for high in places[chow[2]]
    ]
    for code, cells in enumerate(places):
        if len(cells) >= 3:
            for trio in combinations(cells, 3):
                targets.append((distances.pong(*trio), (code,) * 3, trio))
            if len(cells) == 4:
                targets.append((distances.kong(*cells), (code,) * 4, tuple(cells)))
    return targets


def distance_for(grid: Grid, group: MeldCodes) -> Callable[..., int]:
    distances = distances_on(grid)
    if len(group) == 4:
        return distances.kong
    return distances.pong if group[0] == group[1] else distances.chow
