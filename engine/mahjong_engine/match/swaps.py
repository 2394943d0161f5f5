"""Swaps as text, and which of them a board allows."""

from mahjong_engine.errors import MalformedMove
from mahjong_engine.match.grid import CELL_NAMES, NEIGHBOURS, Board, Cell, row_of

_CELL_NAMED = {name: cell for cell, name in enumerate(CELL_NAMES)}


def parse_swap(move: str) -> tuple[Cell, Cell]:
    """
    >>> parse_swap("a1b1")
    (0, 1)
    """
    try:
        return _CELL_NAMED[move[:2]], _CELL_NAMED[move[2:]]
    except KeyError:
        raise MalformedMove("A swap names two cells from a1 to g5, as in c2d2.") from None


def swap_text(first: Cell, second: Cell) -> str:
    return CELL_NAMES[first] + CELL_NAMES[second]


def objection_to(board: Board, first: Cell, second: Cell) -> str | None:
    """Why these cells cannot be swapped, or `None` if they can."""
    if second not in NEIGHBOURS[first]:
        return "Those cells do not share a side."
    if board[first] and board[second]:
        return None
    if not (board[first] or board[second]):
        return "Both cells are empty."
    if row_of(first) != row_of(second):
        return "A tile can slide into an empty cell only sideways."
    return None
