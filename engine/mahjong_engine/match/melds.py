"""Finding pongs and chows on a board."""

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from mahjong_engine.match.grid import LINES, Board, Cell, Line
from mahjong_engine.tiles import CHOWS, FACES

_MELDS = frozenset([*((face,) * 3 for face in FACES), *CHOWS, *(chow[::-1] for chow in CHOWS)])


class Claim(NamedTuple):
    """One straight stretch of claimed tiles, and what a player would call it."""

    name: Literal["chow", "pong", "kong"]
    cells: tuple[Cell, ...]


def lines_through(cells: set[Cell]) -> Sequence[Line]:
    return [line for line in LINES if not cells.isdisjoint(line)]


def meld_lines(board: Board, among: Iterable[Line] = LINES) -> list[Line]:
    return [(a, b, c) for a, b, c in among if (board[a], board[b], board[c]) in _MELDS]


def claims_on(board: Board, among: Iterable[Line] = LINES) -> tuple[Claim, ...]:
    """The board's melds, with triples that overlap along one line joined into one claim."""
    claims: list[Claim] = []
    for first, middle, last in meld_lines(board, among):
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
