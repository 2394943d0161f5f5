"""Finding pongs and chows on a board."""

from collections.abc import Sequence, Set
from itertools import compress
from operator import itemgetter
from typing import Literal, NamedTuple

from mahjong_engine.match.grid import CELLS, LINES, Board, Cell, Line
from mahjong_engine.tiles import CHOWS, FACES

_MELDS = frozenset([*((face,) * 3 for face in FACES), *CHOWS, *(chow[::-1] for chow in CHOWS)])


class Claim(NamedTuple):
    """One straight stretch of claimed tiles, and what a player would call it."""

    name: Literal["chow", "pong", "kong"]
    cells: tuple[Cell, ...]


_TRIPLES = {line: (Claim("chow", line), Claim("pong", line)) for line in LINES}


class Lines:
    """The lines through some cells, arranged so that searching them needs no loop in Python."""

    __slots__ = ("_firsts", "_lasts", "_lines", "_middles")

    def __init__(self, through: Set[Cell]) -> None:
        self._lines = tuple(line for line in LINES if not through.isdisjoint(line))
        self._firsts, self._middles, self._lasts = (
            itemgetter(*cells) for cells in zip(*self._lines, strict=True)
        )

    def melds_on(self, board: Board) -> Sequence[Line]:
        tiles = self._firsts(board), self._middles(board), self._lasts(board)
        if _MELDS.isdisjoint(zip(*tiles)):  # noqa: B905
            return ()
        return tuple(compress(self._lines, map(_MELDS.__contains__, zip(*tiles))))  # noqa: B905


ALL_LINES = Lines(frozenset(CELLS))


def claims_on(board: Board, melds: Sequence[Line] | None = None) -> tuple[Claim, ...]:
    """The board's melds, with triples that overlap along one line joined into one claim."""
    claims: list[Claim] = []
    for line in ALL_LINES.melds_on(board) if melds is None else melds:
        first, middle, last = line
        is_pong = board[first] == board[middle]
        for index, claim in enumerate(claims):
            if claim.cells[-2:] == (first, middle):
                claims[index] = Claim("kong" if is_pong else "chow", (*claim.cells, last))
                break
        else:
            claims.append(_TRIPLES[line][is_pong])
    return tuple(claims)


def could_meld(board: Board) -> bool:
    """Whether any three tiles would meld, wherever they lie. The game ends when none would."""
    faces = set(board)
    return any(map(faces.issuperset, CHOWS)) or any(
        board.count(face) >= 3 for face in faces if face
    )
