"""Falling, refilling and claiming, until the board is at rest."""

from typing import NamedTuple

from mahjong_engine.match.grid import CELLS, COLUMNS, Board, Cell
from mahjong_engine.match.melds import Claim, claims_on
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


def settle(board: Board, pile: tuple[Tile, ...]) -> Settled:
    cells = list(board)
    rounds: list[Round] = []
    while True:
        falls: tuple[tuple[Cell, Cell], ...] = ()
        draws: tuple[tuple[Cell, Tile], ...] = ()
        if None in cells:
            falls, gaps = _let_fall(cells)
            draws = tuple(zip(gaps, pile, strict=False))
            pile = pile[len(draws) :]
            for cell, tile in draws:
                cells[cell] = tile
            board = tuple(cells)
        claims = claims_on(board)
        rounds.append(Round(falls, draws, claims))
        if not claims:
            return Settled(board, pile, tuple(rounds))
        for claim in claims:
            for cell in claim.cells:
                cells[cell] = None


def _let_fall(cells: list[Tile | None]) -> tuple[tuple[tuple[Cell, Cell], ...], list[Cell]]:
    """The falls, and the cells that are empty after them, in order."""
    falls = []
    gaps: list[Cell] = []
    for column in range(COLUMNS):
        if None not in cells[column::COLUMNS]:
            continue
        floor = column
        for cell in CELLS[column::COLUMNS]:
            if cells[cell] is None:
                continue
            if cell != floor:
                cells[floor], cells[cell] = cells[cell], None
                falls.append((cell, floor))
            floor += COLUMNS
        gaps += CELLS[floor::COLUMNS]
    return tuple(falls), sorted(gaps)
