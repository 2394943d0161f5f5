"""The board's cells, their names and their neighbours."""

from typing import TypeAlias

from mahjong_engine.tiles import Tile

COLUMNS = 7
ROWS = 5

Cell: TypeAlias = int
"""An index in cell order: `a1` is 0, `b1` is 1 and `g5` is 34."""
Line: TypeAlias = tuple[Cell, Cell, Cell]
Board: TypeAlias = tuple[Tile | None, ...]

CELLS = range(COLUMNS * ROWS)
EMPTY_BOARD: Board = (None,) * len(CELLS)
CELL_NAMES = tuple(f"{column}{row}" for row in "12345" for column in "abcdefg")


def column_of(cell: Cell) -> int:
    return cell % COLUMNS


def row_of(cell: Cell) -> int:
    return cell // COLUMNS


def cell_at(column: int, row: int) -> Cell | None:
    return row * COLUMNS + column if 0 <= column < COLUMNS and 0 <= row < ROWS else None


def step(cell: Cell, right: int, up: int) -> Cell | None:
    return cell_at(column_of(cell) + right, row_of(cell) + up)


NEIGHBOURS = tuple(
    tuple(
        neighbour
        for right, up in ((1, 0), (-1, 0), (0, 1), (0, -1))
        if (neighbour := step(cell, right, up)) is not None
    )
    for cell in CELLS
)

LINES: tuple[Line, ...] = tuple(
    (first, (first + last) // 2, last)
    for first in CELLS
    for last in (step(first, 2, 0), step(first, 0, 2))
    if last is not None
)
"""Every three touching cells in a row or a column."""
