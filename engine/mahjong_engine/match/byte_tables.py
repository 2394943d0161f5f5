"""Finds melds and settles a board held as bytes. `plain_rules` says the same, slowly and clearly.

The board is read in one scan: every row, then every column, with an empty cell after each.
Three tiles meld if the two steps between their codes are alike, and are each -1, 0 or 1.
"""

from functools import cache, lru_cache
from typing import TypeAlias

from mahjong_engine.match.codes import EMPTY, FACE_OF, picked
from mahjong_engine.match.grid import Cell, Grid, Line
from mahjong_engine.match.settling import Claim, SettlingRound

Marks: TypeAlias = int
"""A byte for each place in the scan, set at the middle of a meld. So 0 means that there is none."""
Passes: TypeAlias = tuple[tuple[bytes, bytes], ...]
"""For each round of settling, where every cell's tile came from, and the board that resulted.

A source is a cell, or else counts on from the last cell into the pile.
"""

# Raised, a code never borrows from its neighbour. Empty is raised far from every tile.
_LEVEL = 128
_RAISED = bytes([255, *range(_LEVEL + 1, 256)]).ljust(256)
_KIND_OF_STEP = bytes({-1: 1, 0: 2, 1: 4}.get(step - _LEVEL, 0) for step in range(256))
_IS_FILLED = bytes([False]).ljust(256, bytes([True]))
_as_number = int.from_bytes  # Looking it up at each use would slow every move.


class ByteTables:
    """The lookup tables for one size of board, and the rules that use them."""

    def __init__(self, grid: Grid) -> None:
        self.grid = grid
        cells, width = grid.cells, grid.columns
        self.swaps = {grid.swap_text(a, b): (a, b) for a in cells for b in grid.neighbours[a]}
        rows = [cells[row * width : (row + 1) * width] for row in range(grid.rows)]
        self._columns = [cells[column::width] for column in range(width)]
        self._scan = bytes(cell for line in rows + self._columns for cell in (*line, len(cells)))
        self._steps = len(self._scan) - 1
        self._padding = bytes(256 - len(cells))
        self._unmoved = bytes(cells)
        # Most claims leave one of a few patterns.
        self._cached_collapse = lru_cache(maxsize=4_096)(self._collapse)

    def mark_melds(self, cells: bytes) -> Marks:
        """Each number here is a row of bytes, so one subtraction takes every step of the scan."""
        scan = self._scan.translate(cells + self._padding)
        steps = _as_number(scan[1:].translate(_RAISED)) - _as_number(scan[:-1])
        kinds = _as_number(steps.to_bytes(self._steps).translate(_KIND_OF_STEP))
        return kinds & kinds >> 8

    def settle(self, cells: bytes, pile: bytes, marks: Marks) -> tuple[bytes, bytes, Passes]:
        """The board and pile at rest. `marks` are the board's melds, and count if it is full."""
        passes: Passes = ()
        if EMPTY in cells:
            marks = 0
        else:
            passes = ((self._unmoved, cells),)
        while marks or not passes:
            sources, drawn = self._cached_collapse(cells.translate(_IS_FILLED), marks)
            cells, pile = picked(sources, cells + pile[:drawn]), pile[drawn:]
            passes += ((sources, cells),)
            marks = self.mark_melds(cells)
        return cells, pile, passes

    def round_of(self, sources: bytes, cells: bytes) -> SettlingRound:
        """Spells out one of the passes that `settle` returned."""
        pile = len(cells)
        falls = ((sources[c], c) for line in self._columns for c in line if c < sources[c] < pile)
        draws = ((c, FACE_OF[code]) for c, code in enumerate(cells) if code and sources[c] >= pile)
        return SettlingRound(tuple(falls), tuple(draws), self.claims_on(cells))

    def claims_on(self, cells: bytes) -> tuple[Claim, ...]:
        """The board's melds, with triples that overlap along one line joined into one claim."""
        claims: list[Claim] = []
        for first, middle, last in self._marked_lines(self.mark_melds(cells)):
            is_pong = cells[first] == cells[middle]
            for index, claim in enumerate(claims):
                if claim.cells[-2:] == (first, middle):
                    claims[index] = Claim("kong" if is_pong else "chow", (*claim.cells, last))
                    break
            else:
                claims.append(Claim("pong" if is_pong else "chow", (first, middle, last)))
        return tuple(claims)

    def _marked_lines(self, marks: Marks) -> list[Line]:
        scan = self._scan
        middles = (place for place, mark in enumerate(marks.to_bytes(self._steps)) if mark)
        return sorted((scan[place - 1], scan[place], scan[place + 1]) for place in middles)

    def _collapse(self, is_filled: bytes, claimed: Marks) -> tuple[bytes, int]:
        """Each cell's source once the claimed tiles have gone, and how many are in the pile."""
        cells = self.grid.cells
        gone = {cell for line in self._marked_lines(claimed) for cell in line}
        sources: dict[Cell, int] = {}
        for column in self._columns:
            staying = (cell for cell in column if is_filled[cell] and cell not in gone)
            sources.update(zip(column, staying, strict=False))
        gaps = [cell for cell in cells if cell not in sources]
        sources.update((gap, len(cells) + number) for number, gap in enumerate(gaps))
        return bytes(sources[cell] for cell in cells), len(gaps)


@cache
def tables_for(columns: int, rows: int) -> ByteTables:
    return ByteTables(Grid(columns, rows))


def could_meld(cells: bytes) -> bool:
    """Whether any three tiles would meld, wherever they lie. The game ends when none would."""
    present_by_code = bytes.maketrans(cells, b"\xff" * len(cells))
    return b"\xff\xff\xff" in present_by_code or any(
        cells.count(code) >= 3 for code in set(cells) if code != EMPTY
    )
