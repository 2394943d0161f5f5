"""Finding pongs and chows on a board."""

from collections import Counter
from collections.abc import Iterable
from typing import Literal, NamedTuple

from mahjong_engine.match.grid import CELLS, LINES, Board, Cell, Line
from mahjong_engine.tiles import CHOWS, FACES

_MELDS = frozenset([*((face,) * 3 for face in FACES), *CHOWS, *(chow[::-1] for chow in CHOWS)])
_LINES_THROUGH = tuple(tuple(line for line in LINES if cell in line) for cell in CELLS)


class Claim(NamedTuple):
    """One straight stretch of claimed tiles, and what a player would call it."""

    name: Literal["chow", "pong", "kong"]
    cells: tuple[Cell, ...]


def meld_lines(board: Board, among: Iterable[Line] = LINES) -> list[Line]:
    return [(a, b, c) for a, b, c in among if (board[a], board[b], board[c]) in _MELDS]


def melds_through(board: Board, cell: Cell) -> list[Line]:
    return meld_lines(board, _LINES_THROUGH[cell])


def claims_on(board: Board) -> tuple[Claim, ...]:
    """The board's melds, with triples that overlap along one line joined into one claim."""
    claims: list[Claim] = []
    for first, middle, last in meld_lines(board):
        is_pong = board[first] == board[middle]
        for index, claim in enumerate(claims):
            if claim.cells[-2:] == (first, middle):
                claims[index] = Claim("kong" if is_pong else "chow", (*claim.cells, last))
                break
        else:
            claims.append(Claim("pong" if is_pong else "chow", (first, middle, last)))
    return tuple(claims)


def could_meld(board: Board) -> bool:
    """Whether any three tiles would meld, wherever they lie. The game ends when none would."""
    copies = Counter(tile for tile in board if tile)
    return any(count >= 3 for count in copies.values()) or any(
        low in copies and middle in copies and high in copies for low, middle, high in CHOWS
    )
