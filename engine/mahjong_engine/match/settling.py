"""Falling, refilling and claiming, until the board is at rest."""

from functools import lru_cache
from typing import NamedTuple, TypeAlias

from mahjong_engine.match.codes import EMPTY, FACE_OF, picked
from mahjong_engine.match.grid import CELLS, COLUMNS, Cell
from mahjong_engine.match.melds import Claim, Marks, claims_on, mark_melds, marked_lines
from mahjong_engine.tiles import Tile

Passes: TypeAlias = tuple[tuple[bytes, bytes], ...]
"""For each pass of settling, where every cell's tile came from, and the board that resulted."""

_PILE = len(CELLS)
"""As a source, the top of the pile. The tiles under it follow."""
_UNMOVED = bytes(CELLS)
_IS_FILLED = bytes([False]).ljust(256, bytes([True]))


class Round(NamedTuple):
    """One pass of settling, in the order in which it happens. A screen can act it out."""

    falls: tuple[tuple[Cell, Cell], ...]
    draws: tuple[tuple[Cell, Tile], ...]
    claims: tuple[Claim, ...]

    @property
    def wave(self) -> tuple[Cell, ...]:
        return tuple(sorted({cell for claim in self.claims for cell in claim.cells}))


def settle(cells: bytes, pile: bytes, marks: Marks) -> tuple[bytes, bytes, Passes]:
    """`marks` are the board's melds as it stands. They count only if it is full."""
    passes: Passes = ()
    if EMPTY in cells:
        marks = 0
    else:
        passes = ((_UNMOVED, cells),)
    while marks or not passes:
        sources, drawn = _collapse(cells.translate(_IS_FILLED), marks)
        cells, pile = picked(sources, cells + pile[:drawn]), pile[drawn:]
        passes += ((sources, cells),)
        marks = mark_melds(cells)
    return cells, pile, passes


def rounds_of(passes: Passes) -> tuple[Round, ...]:
    return tuple(_round(*each) for each in passes)


def _round(sources: bytes, cells: bytes) -> Round:
    by_column = (cell for column in range(COLUMNS) for cell in CELLS[column::COLUMNS])
    falls = ((sources[cell], cell) for cell in by_column if cell < sources[cell] < _PILE)
    draws = ((c, FACE_OF[cells[c]]) for c in CELLS if sources[c] >= _PILE and cells[c] != EMPTY)
    return Round(tuple(falls), tuple(draws), claims_on(cells))


@lru_cache(maxsize=4_096)
def _collapse(is_filled: bytes, claimed: Marks) -> tuple[bytes, int]:
    """Each cell's source, and how many are in the pile. Most claims leave one of a few patterns."""
    gone = {cell for line in marked_lines(claimed) for cell in line}
    sources: dict[Cell, int] = {}
    for column in range(COLUMNS):
        places = CELLS[column::COLUMNS]
        staying = (cell for cell in places if is_filled[cell] and cell not in gone)
        sources.update(zip(places, staying, strict=False))
    gaps = [cell for cell in CELLS if cell not in sources]
    sources.update((gap, _PILE + number) for number, gap in enumerate(gaps))
    return bytes(sources[cell] for cell in CELLS), len(gaps)
