"""Falling, refilling and claiming, until the board is at rest."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import compress
from operator import itemgetter, not_
from typing import NamedTuple

from mahjong_engine.match.grid import CELLS, COLUMNS, EMPTY_BOARD, Board, Cell, Line
from mahjong_engine.match.melds import ALL_LINES, Claim, Lines, claims_on
from mahjong_engine.tiles import Tile


class Round(NamedTuple):
    """One pass of settling, in the order in which it happens. A screen can act it out."""

    falls: tuple[tuple[Cell, Cell], ...]
    draws: tuple[tuple[Cell, Tile], ...]
    claims: tuple[Claim, ...]

    @property
    def wave(self) -> tuple[Cell, ...]:
        return tuple(sorted({cell for claim in self.claims for cell in claim.cells}))


class _Collapse(NamedTuple):
    falls: tuple[tuple[Cell, Cell], ...]
    gaps: Sequence[Cell]
    """The cells that are empty after the falls, in order."""
    refill: Callable[[Board], Board]
    """From a board with the gaps' new tiles after it, to the board once they are in place."""
    disturbed: Lines


def settle(
    board: Board, pile: tuple[Tile, ...], melds: Sequence[Line]
) -> tuple[Board, tuple[Tile, ...], tuple[Round, ...]]:
    """`melds` are the board's as it stands. They count only if nothing has to fall first."""
    rounds: list[Round] = []
    claims: tuple[Claim, ...] = ()
    if all(board):
        claims = claims_on(board, melds)
        rounds.append(Round((), (), claims))
    while claims or not rounds:
        empty = () if all(board) else tuple(compress(CELLS, map(not_, board)))
        falls, gaps, refill, disturbed = _collapse(empty, claims)
        drawn, pile = pile[: len(gaps)], pile[len(gaps) :]
        board = refill(board + drawn + EMPTY_BOARD[: len(gaps) - len(drawn)])
        melds = (disturbed if rounds else ALL_LINES).melds_on(board)
        claims = claims_on(board, melds) if melds else ()
        rounds.append(Round(falls, tuple(zip(gaps, drawn)), claims))  # noqa: B905
    return board, pile, tuple(rounds)


@lru_cache(maxsize=2_048)
def _collapse(empty: tuple[Cell, ...], claims: tuple[Claim, ...]) -> _Collapse:
    """It depends only on where the holes are, and most claims leave one of a few patterns."""
    holes = set(empty).union(*(claim.cells for claim in claims))
    falls = []
    gaps: list[Cell] = []
    for column in range(COLUMNS):
        floor = column
        for cell in CELLS[column::COLUMNS]:
            if cell not in holes:
                if cell != floor:
                    falls.append((cell, floor))
                floor += COLUMNS
        gaps += CELLS[floor::COLUMNS]
    gaps.sort()
    sources = {target: source for source, target in falls}
    sources |= {gap: len(CELLS) + number for number, gap in enumerate(gaps)}
    refill = itemgetter(*(sources.get(cell, cell) for cell in CELLS))
    return _Collapse(tuple(falls), gaps, refill, Lines(sources.keys()))
