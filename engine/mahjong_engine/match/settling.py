"""An account of how a board settled after a move, for screens and the coach."""

from typing import Literal, NamedTuple

from mahjong_engine.match.grid import Cell
from mahjong_engine.tiles import Tile


class Claim(NamedTuple):
    """One straight line of claimed tiles, and what a player would call it."""

    name: Literal["chow", "pong", "kong"]
    cells: tuple[Cell, ...]


class SettlingRound(NamedTuple):
    """Tiles fall, the pile fills the gaps, and melds are claimed, in that order."""

    falls: tuple[tuple[Cell, Cell], ...]
    draws: tuple[tuple[Cell, Tile], ...]
    claims: tuple[Claim, ...]

    @property
    def wave(self) -> tuple[Cell, ...]:
        """Every cell that this round claims."""
        return tuple(sorted({cell for claim in self.claims for cell in claim.cells}))
