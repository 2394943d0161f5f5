"""A board's cells: their names, their neighbours, and which of them may be swapped."""

from string import ascii_lowercase
from typing import TypeAlias

from mahjong_engine.errors import MalformedMove
from mahjong_engine.tiles import Tile

Cell: TypeAlias = int
"""An index in cell order, row by row from the bottom left: `a1` is 0 and `b1` is 1."""
Line: TypeAlias = tuple[Cell, Cell, Cell]
Board: TypeAlias = tuple[Tile | None, ...]


class Grid:
    """The geometry of a board of one size. Take it from a format or a state.

    >>> grid = Grid(7, 5)
    >>> grid.parse_swap("a1a2"), grid.swap_text(33, 34)
    ((0, 7), 'f5g5')
    """

    def __init__(self, columns: int, rows: int) -> None:
        self.columns, self.rows = columns, rows
        self.cells = range(columns * rows)
        self.names = tuple(
            f"{ascii_lowercase[self.column_of(cell)]}{self.row_of(cell) + 1}" for cell in self.cells
        )
        self.neighbours = tuple(
            tuple(
                neighbour
                for right, up in ((1, 0), (-1, 0), (0, 1), (0, -1))
                if (neighbour := self.step(cell, right, up)) is not None
            )
            for cell in self.cells
        )
        self.lines: tuple[Line, ...] = tuple(
            (first, (first + last) // 2, last)
            for first in self.cells
            for last in (self.step(first, 2, 0), self.step(first, 0, 2))
            if last is not None
        )
        """Every three touching cells in a row or a column."""
        self._cell_named = {name: cell for cell, name in enumerate(self.names)}

    def column_of(self, cell: Cell) -> int:
        return cell % self.columns

    def row_of(self, cell: Cell) -> int:
        return cell // self.columns

    def cell_at(self, column: int, row: int) -> Cell | None:
        is_inside = 0 <= column < self.columns and 0 <= row < self.rows
        return row * self.columns + column if is_inside else None

    def step(self, cell: Cell, right: int, up: int) -> Cell | None:
        return self.cell_at(self.column_of(cell) + right, self.row_of(cell) + up)

    def parse_swap(self, move: str) -> tuple[Cell, Cell]:
        """The two cells that a move names. Raises `MalformedMove`."""
        try:
            return self._cell_named[move[:2]], self._cell_named[move[2:]]
        except KeyError:
            advice = f"A swap names two cells from a1 to {self.names[-1]}, as in c2d2."
            raise MalformedMove(advice) from None

    def swap_text(self, first: Cell, second: Cell) -> str:
        return self.names[first] + self.names[second]

    def objection_to(self, board: Board, first: Cell, second: Cell) -> str | None:
        """Why these cells cannot be swapped, or `None` if they can."""
        if second not in self.neighbours[first]:
            return "Those cells do not share a side."
        if board[first] and board[second]:
            return None
        if not (board[first] or board[second]):
            return "Both cells are empty."
        if self.row_of(first) != self.row_of(second):
            return "A tile can slide into an empty cell only sideways."
        return None
