"""The rules of Match, written to be read. Tests hold the fast rules to these, move by move.

Nothing else runs this, and it shares no logic with `state` and `byte_tables`.
"""

from collections import Counter
from collections.abc import Sequence
from string import ascii_lowercase
from typing import TypeAlias

from mahjong_engine.errors import IllegalMove
from mahjong_engine.match.format import MatchFormat
from mahjong_engine.tiles import CHOWS, FACES, Tile

_Square: TypeAlias = tuple[int, int]
"""A column and a row, from (0, 0) at the bottom left."""

_PONGS = [(face, face, face) for face in FACES]
_MELDS = {*_PONGS, *CHOWS, *(chow[::-1] for chow in CHOWS)}


class PlainMatch:
    """One game, changed in place."""

    def __init__(self, format: MatchFormat, deck: Sequence[Tile]) -> None:
        """Dealing is settling an empty board. What that claims does not count towards a goal."""
        self.squares = {
            f"{ascii_lowercase[column]}{row + 1}": (column, row)
            for row in range(format.rows)
            for column in range(format.columns)
        }
        self.tiles: dict[_Square, Tile] = {}
        self.pile = list(deck)
        self.waves = self._settle()
        in_play = len(self.tiles) + len(self.pile)
        self.tiles_left = min(in_play, format.goal or in_play)

    @property
    def is_over(self) -> bool:
        """The goal is reached, or no three tiles on the board would meld, wherever they lay."""
        on_board = Counter(self.tiles.values())
        return not self.tiles_left or not any(Counter(meld) <= on_board for meld in _MELDS)

    def allows(self, move: str) -> bool:
        """Two tiles that share a side may swap, and one tile may slide sideways into a gap."""
        first, second = self.squares[move[:2]], self.squares[move[2:]]
        across, up = abs(first[0] - second[0]), abs(first[1] - second[1])
        tiles = (first in self.tiles) + (second in self.tiles)
        return across + up == 1 and (tiles == 2 or (tiles == 1 and up == 0)) and not self.is_over

    def play(self, move: str) -> None:
        """A swap stands whether or not it makes a meld."""
        if not self.allows(move):
            raise IllegalMove(move)
        first, second = self.squares[move[:2]], self.squares[move[2:]]
        other = {first: second, second: first}
        self.tiles = {other.get(square, square): tile for square, tile in self.tiles.items()}
        self.waves = self._settle()
        self.tiles_left = max(0, self.tiles_left - sum(map(len, self.waves)))

    def _settle(self) -> list[set[_Square]]:
        """Fall, refill and claim, until nothing melds. Returns each wave of claimed squares."""
        waves: list[set[_Square]] = []
        while True:
            self._fall()
            self._refill()
            if not (wave := self._melded()):
                return waves
            waves.append(wave)
            for square in wave:
                del self.tiles[square]

    def _fall(self) -> None:
        """Each tile drops as far as it can."""
        heights: Counter[int] = Counter()
        fallen = {}
        for (column, _), tile in sorted(self.tiles.items()):
            fallen[column, heights[column]] = tile
            heights[column] += 1
        self.tiles = fallen

    def _refill(self) -> None:
        """The pile fills the gaps from the bottom row up, and from left to right."""
        for square in self.squares.values():
            if self.pile and square not in self.tiles:
                self.tiles[square] = self.pile.pop(0)

    def _melded(self) -> set[_Square]:
        """Every tile that is one of three in a line that meld. So four alike all go: a kong."""
        melded = set()
        for column, row in self.tiles:
            for across, up in ((1, 0), (0, 1)):
                line = [(column + step * across, row + step * up) for step in range(3)]
                if tuple(map(self.tiles.get, line)) in _MELDS:
                    melded.update(line)
        return melded
