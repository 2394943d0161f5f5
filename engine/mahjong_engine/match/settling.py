"""An account of how a board settled after a move, for screens and the coach."""

from typing import Literal, NamedTuple

from mahjong_engine.match.grid import Cell
from mahjong_engine.tiles import Tile


class Claim(NamedTuple):
    """One straight line of claimed tiles."""

    name: Literal["chow", "pong", "kong"]
    cells: tuple[Cell, ...]

    @property
    def word(self) -> str:
        """What players read. Programs know a pung by the `name` that it was released with."""
        return "pung" if self.name == "pong" else self.name


class SettlingRound(NamedTuple):
    """Tiles fall, the pile fills the gaps, and melds are claimed, in that order."""

    falls: tuple[tuple[Cell, Cell], ...]
    draws: tuple[tuple[Cell, Tile], ...]
    claims: tuple[Claim, ...]

    @property
    def wave(self) -> tuple[Cell, ...]:
        """Every cell that this round claims."""
        return tuple(sorted({cell for claim in self.claims for cell in claim.cells}))
