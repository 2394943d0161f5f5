"""The rules again, in place and with counts kept for a search. Only the real rules are believed."""

from typing import NamedTuple, Self, TypeAlias

from mahjong_engine.match.codes import CODE_LIMIT, encoded
from mahjong_engine.match.grid import CELLS, COLUMNS, LINES, ROWS, Cell, Line
from mahjong_engine.match.state import MatchState

Swap: TypeAlias = tuple[Cell, Cell]
Route: TypeAlias = tuple[Swap, ...]

_LINES_THROUGH = [{line for line in LINES if cell in line} for cell in CELLS]
_LINES_TOUCHED = [[sorted(one | other) for other in _LINES_THROUGH] for one in _LINES_THROUGH]


class Position(NamedTuple):
    board: bytes
    pile: bytes
    stock: bytes
    """How many of each code are left, on the board and in the pile."""

    @classmethod
    def of(cls, state: MatchState) -> Self:
        board, pile = encoded(state.board), encoded(state.pile)
        return cls(board, pile, bytes([0, *map((board + pile).count, range(1, CODE_LIMIT))]))

    @property
    def tiles_left(self) -> int:
        return sum(self.stock)


def swap(board: bytearray, source: Cell, target: Cell) -> list[Line]:
    """Swap or slide in place, and return the lines that then meld."""
    board[source], board[target] = board[target], board[source]
    if board[source]:
        return _melds(board, _LINES_TOUCHED[source][target])
    _let_fall(board, source % COLUMNS)
    _let_fall(board, target % COLUMNS)
    return _melds(board, LINES)


def settled(before: Position, board: bytearray, melds: list[Line]) -> Position:
    """Claim `melds` from `board`, which is used up, and all that follows from them."""
    pile, stock = before.pile, bytearray(before.stock)
    while melds:
        wave = {cell for line in melds for cell in line}
        for cell in wave:
            stock[board[cell]] -= 1
            board[cell] = 0
        for column in {cell % COLUMNS for cell in wave}:
            _let_fall(board, column)
        for code in pile[: len(wave)]:
            board[board.index(0)] = code
        pile = pile[len(wave) :]
        melds = _melds(board, LINES)
    return Position(bytes(board), pile, bytes(stock))


def _melds(board: bytearray, among: list[Line] | tuple[Line, ...]) -> list[Line]:
    return [
        (a, b, c)
        for a, b, c in among
        if board[a] + board[c] == 2 * board[b] and board[b] and -2 < board[a] - board[b] < 2
    ]


def _let_fall(board: bytearray, column: int) -> None:
    board[column::COLUMNS] = board[column::COLUMNS].replace(b"\0", b"").ljust(ROWS, b"\0")
