"""Finding pongs and chows on a board.

The board is read along one tour: every row, then every column, with an empty cell after each.
Three tiles meld if the two steps between their codes are alike, and are each -1, 0 or 1.
"""

from typing import Literal, NamedTuple, TypeAlias

from mahjong_engine.match.codes import EMPTY, picked
from mahjong_engine.match.grid import CELLS, COLUMNS, ROWS, Cell, Line

Marks: TypeAlias = int
"""A byte for each stop of the tour, set at the middle of a meld. So 0 means that there is none."""

_OFF_THE_BOARD = len(CELLS)
_ROWS = [CELLS[row * COLUMNS : (row + 1) * COLUMNS] for row in range(ROWS)]
_COLUMNS = [CELLS[column::COLUMNS] for column in range(COLUMNS)]
_TOUR = bytes(cell for stretch in _ROWS + _COLUMNS for cell in (*stretch, _OFF_THE_BOARD))
_STEPS = len(_TOUR) - 1
# Raised, a code never borrows from its neighbour. Empty is raised far from every tile.
_LEVEL = 128
_RAISED = bytes([255, *range(_LEVEL + 1, 256)]).ljust(256)
_KIND_OF_STEP = bytes({-1: 1, 0: 2, 1: 4}.get(step - _LEVEL, 0) for step in range(256))
_PRESENT = b"\xff" * len(CELLS)


class Claim(NamedTuple):
    """One straight stretch of claimed tiles, and what a player would call it."""

    name: Literal["chow", "pong", "kong"]
    cells: tuple[Cell, ...]


def mark_melds(cells: bytes) -> Marks:
    """Each number here is a row of bytes, so one subtraction takes every step of the tour."""
    tour = picked(_TOUR, cells)
    steps = int.from_bytes(tour[1:].translate(_RAISED)) - int.from_bytes(tour[:-1])
    kinds = int.from_bytes(steps.to_bytes(_STEPS).translate(_KIND_OF_STEP))
    return kinds & kinds >> 8


def marked_lines(marks: Marks) -> list[Line]:
    middles = (stop for stop, mark in enumerate(marks.to_bytes(_STEPS)) if mark)
    return sorted((_TOUR[stop - 1], _TOUR[stop], _TOUR[stop + 1]) for stop in middles)


def claims_on(cells: bytes) -> tuple[Claim, ...]:
    """The board's melds, with triples that overlap along one line joined into one claim."""
    claims: list[Claim] = []
    for first, middle, last in marked_lines(mark_melds(cells)):
        is_pong = cells[first] == cells[middle]
        for index, claim in enumerate(claims):
            if claim.cells[-2:] == (first, middle):
                claims[index] = Claim("kong" if is_pong else "chow", (*claim.cells, last))
                break
        else:
            claims.append(Claim("pong" if is_pong else "chow", (first, middle, last)))
    return tuple(claims)


def could_meld(cells: bytes) -> bool:
    """Whether any three tiles would meld, wherever they lie. The game ends when none would."""
    present_by_code = bytes.maketrans(cells, _PRESENT)
    return b"\xff\xff\xff" in present_by_code or any(
        cells.count(code) >= 3 for code in set(cells) if code != EMPTY
    )
