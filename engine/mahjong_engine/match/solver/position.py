"""A second copy of the rules, made for searching. What it finds is replayed by `MatchState`."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple, Self, TypeAlias

from mahjong_engine.match.codes import CODE_LIMIT, encoded
from mahjong_engine.match.grid import Cell, Grid, Line
from mahjong_engine.match.state import MatchState

Swap: TypeAlias = tuple[Cell, Cell]
SwapRoute: TypeAlias = tuple[Swap, ...]


class SearchPosition(NamedTuple):
    """A state as the solver holds it, with each tile as its code."""

    board: bytes
    pile: bytes
    stock: bytes
    """How many of each code are left, on the board and in the pile."""
    grid: Grid
    spare_tiles: int

    @classmethod
    def of(cls, state: MatchState) -> Self:
        board, pile = encoded(state.board), encoded(state.pile)
        stock = bytes([0, *map((board + pile).count, range(1, CODE_LIMIT))])
        return cls(board, pile, stock, state.grid, state.spare_tiles)

    @property
    def tiles_left(self) -> int:
        """How many more the goal asks for."""
        return max(0, sum(self.stock) - self.spare_tiles)


def swap(grid: Grid, board: bytearray, source: Cell, target: Cell) -> list[Line]:
    """Swap or slide in place, and return the lines that then meld."""
    board[source], board[target] = board[target], board[source]
    if board[source]:
        return _melds(board, _lines_touched(grid)[source][target])
    _let_fall(grid, board, source % grid.columns)
    _let_fall(grid, board, target % grid.columns)
    return _melds(board, grid.lines)


def settled(before: SearchPosition, board: bytearray, melds: list[Line]) -> SearchPosition:
    """Claim `melds` from `board`, which is used up, and all that follows from them."""
    grid, pile, stock = before.grid, before.pile, bytearray(before.stock)
    while melds:
        wave = {cell for line in melds for cell in line}
        for cell in wave:
            stock[board[cell]] -= 1
            board[cell] = 0
        for column in {cell % grid.columns for cell in wave}:
            _let_fall(grid, board, column)
        for code in pile[: len(wave)]:
            board[board.index(0)] = code
        pile = pile[len(wave) :]
        melds = _melds(board, grid.lines)
    return SearchPosition(bytes(board), pile, bytes(stock), grid, before.spare_tiles)


def _melds(board: bytearray, among: Sequence[Line]) -> list[Line]:
    return [
        (a, b, c)
        for a, b, c in among
        if board[a] + board[c] == 2 * board[b] and board[b] and -2 < board[a] - board[b] < 2
    ]


def _let_fall(grid: Grid, board: bytearray, column: int) -> None:
    cells = slice(column, None, grid.columns)
    board[cells] = board[cells].replace(b"\0", b"").ljust(grid.rows, b"\0")


@cache
def _lines_touched(grid: Grid) -> list[list[list[Line]]]:
    """For any two cells, the lines through either."""
    through = [{line for line in grid.lines if cell in line} for cell in grid.cells]
    return [[sorted(one | other) for other in through] for one in through]
