"""Finding pongs and chows on a board."""

from itertools import compress
from operator import itemgetter
from typing import Literal, NamedTuple

from mahjong_engine.match.grid import CELLS, LINES, Board, Cell, Line
from mahjong_engine.tiles import CHOWS, FACES

_MELDS = frozenset([*((face,) * 3 for face in FACES), *CHOWS, *(chow[::-1] for chow in CHOWS)])
_LINES_THROUGH = tuple(tuple(line for line in LINES if cell in line) for cell in CELLS)
_FIRSTS, _MIDDLES, _LASTS = (itemgetter(*cells) for cells in zip(*LINES, strict=True))


class Claim(NamedTuple):
    """One straight stretch of claimed tiles, and what a player would call it."""

    name: Literal["chow", "pong", "kong"]
    cells: tuple[Cell, ...]


def meld_lines(board: Board) -> list[Line]:
    # The server does this for every claim of every player, so no loop here runs in Python.
    triples = zip(_FIRSTS(board), _MIDDLES(board), _LASTS(board), strict=True)
    return list(compress(LINES, map(_MELDS.__contains__, triples)))


def melds_at(board: Board, first: Cell, second: Cell) -> bool:
    """Whether a meld passes through either cell."""
    for a, b, c in _LINES_THROUGH[first] + _LINES_THROUGH[second]:
        if (board[a], board[b], board[c]) in _MELDS:
            return True
    return False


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
    faces = set(board)
    return any(map(faces.issuperset, CHOWS)) or any(
        board.count(face) >= 3 for face in faces if face
    )
