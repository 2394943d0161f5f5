"""Falling, refilling and claiming, until the board is at rest."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from mahjong_engine.match.grid import CELLS, COLUMNS, LINES, Board, Cell, Line
from mahjong_engine.match.melds import Claim, claims_on, lines_through
from mahjong_engine.tiles import Tile


class Round(NamedTuple):
    """One pass of settling, in the order in which it happens. A screen can act it out."""

    falls: tuple[tuple[Cell, Cell], ...]
    draws: tuple[tuple[Cell, Tile], ...]
    claims: tuple[Claim, ...]

    @property
    def wave(self) -> tuple[Cell, ...]:
        return tuple(sorted({cell for claim in self.claims for cell in claim.cells}))


class Settled(NamedTuple):
    board: Board
    pile: tuple[Tile, ...]
    rounds: tuple[Round, ...]


class _Collapse(NamedTuple):
    falls: tuple[tuple[Cell, Cell], ...]
    gaps: Sequence[Cell]
    """The cells that are empty afterwards, in order."""
    disturbed: Sequence[Line]


def settle(board: Board, pile: tuple[Tile, ...], suspects: Sequence[Line] = LINES) -> Settled:
    """On a full board, `suspects` are the only lines that can hold a meld."""
    cells = list(board)
    rounds: list[Round] = []
    while True:
        falls: tuple[tuple[Cell, Cell], ...] = ()
        draws: tuple[tuple[Cell, Tile], ...] = ()
        if not all(cells):
            falls, gaps, disturbed = _collapse(bytes(map(bool, cells)))
            for source, target in falls:
                cells[target], cells[source] = cells[source], None
            draws, pile = tuple(zip(gaps, pile, strict=False)), pile[len(gaps) :]
            for cell, tile in draws:
                cells[cell] = tile
            board, suspects = tuple(cells), disturbed if rounds else LINES
        claims = claims_on(board, suspects)
        rounds.append(Round(falls, draws, claims))
        if not claims:
            return Settled(board, pile, tuple(rounds))
        for claim in claims:
            for cell in claim.cells:
                cells[cell] = None


@lru_cache(maxsize=2_048)
def _collapse(is_filled: bytes) -> _Collapse:
    """It depends only on where the holes are, and most claims leave one of a few patterns."""
    falls = []
    gaps: list[Cell] = []
    for column in range(COLUMNS):
        floor = column
        for cell in CELLS[column::COLUMNS]:
            if is_filled[cell]:
                if cell != floor:
                    falls.append((cell, floor))
                floor += COLUMNS
        gaps += CELLS[floor::COLUMNS]
    changed = {*gaps, *(target for _, target in falls)}
    return _Collapse(tuple(falls), sorted(gaps), lines_through(changed))
