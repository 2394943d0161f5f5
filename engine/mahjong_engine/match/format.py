"""What a variant of Match may change: the board's size, the deck and the goal."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any

from mahjong_engine.match.byte_tables import ByteTables, tables_for
from mahjong_engine.match.grid import Grid
from mahjong_engine.tiles import FULL_SET, Tile

# A kong must fit either way, and a cell's name is one letter and one digit.
_SIDES = range(4, 10)


@dataclass(frozen=True)
class MatchFormat:
    """A board size, a deck and a goal. Every state carries the format that it was dealt in.

    >>> MatchFormat(columns=5, rows=4, deck=FULL_SET[:72], goal=30).grid.names[-1]
    'e4'
    """

    columns: int
    rows: int
    deck: tuple[Tile, ...]
    """Any part of the full set. A seed shuffles it from this order."""
    goal: int | None = None
    """How many tiles the player must claim after the deal has settled. `None` means all."""
    grid: Grid = field(init=False, repr=False, compare=False)
    tables: ByteTables = field(init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        if self.columns not in _SIDES or self.rows not in _SIDES:
            raise ValueError(f"A board has {_SIDES[0]} to {_SIDES[-1]} columns and rows.")
        if extra := Counter(self.deck) - Counter(FULL_SET):
            raise ValueError(f"The deck has tiles that a full set lacks: {' '.join(extra)}.")
        if not 0 < self.tiles_to_claim <= len(self.deck):
            raise ValueError(f"The goal must be from 1 to the deck's {len(self.deck)} tiles.")
        object.__setattr__(self, "tables", tables_for(self.columns, self.rows))
        object.__setattr__(self, "grid", self.tables.grid)

    @property
    def tiles_to_claim(self) -> int:
        """The most that a state's `tiles_left` can be."""
        return len(self.deck) if self.goal is None else self.goal

    def __reduce__(self) -> tuple[Any, ...]:
        # A worker uses its own tables, rather than a copy sent with every state.
        return MatchFormat, (self.columns, self.rows, self.deck, self.goal)


STANDARD = MatchFormat(columns=7, rows=5, deck=FULL_SET)
