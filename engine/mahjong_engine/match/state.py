"""A position in Mahjong Match."""

from collections.abc import Sequence

from mahjong_engine.errors import IllegalMove
from mahjong_engine.match.byte_tables import Passes, could_meld
from mahjong_engine.match.codes import EMPTY, FACE_OF, decoded, encoded
from mahjong_engine.match.format import STANDARD, MatchFormat
from mahjong_engine.match.grid import Board, Cell, Grid
from mahjong_engine.match.settling import SettlingRound
from mahjong_engine.tiles import Tile, shuffled


class MatchState:
    """A settled board and the pile behind it. Playing a move returns a new state.

    >>> state = MatchState.from_seed("game-0")
    >>> state.tiles_left
    136
    >>> state = state.play("c5d5").play("c5c4")
    >>> state.waves, state.tiles_left
    ((('c4', 'd4', 'e4'),), 133)
    """

    # A server judges thousands of moves a second and looks at none, so tiles are named on demand.
    __slots__ = ("_board", "_cells", "_format", "_is_over", "_passes", "_pile", "_spare")

    def __init__(
        self, board: Board, pile: Sequence[Tile], is_over: bool, format: MatchFormat = STANDARD
    ) -> None:
        """The format's goal is counted from this position."""
        self._cells, self._pile, self._is_over = encoded(board), encoded(pile), is_over
        self._format, self._spare = format, _spare_in(self._cells, self._pile, format)
        self._passes: Passes = ()
        self._board: Board | None = None

    @classmethod
    def from_seed(cls, seed: str, format: MatchFormat = STANDARD) -> "MatchState":
        return cls.from_deck(shuffled(format.deck, seed), format)

    @classmethod
    def from_deck(cls, deck: Sequence[Tile], format: MatchFormat = STANDARD) -> "MatchState":
        empty = bytes(len(format.grid.cells))
        cells, pile, passes = format.tables.settle(empty, encoded(deck), 0)
        state = MatchState((), (), not could_meld(cells), format)
        state._cells, state._pile, state._passes = cells, pile, passes
        state._spare = _spare_in(cells, pile, format)
        return state

    @property
    def format(self) -> MatchFormat:
        return self._format

    @property
    def grid(self) -> Grid:
        return self._format.grid

    @property
    def board(self) -> Board:
        """Each cell's tile in cell order, `a1 b1 … g5`, with `None` for an empty cell."""
        if self._board is None:
            self._board = decoded(self._cells)
        return self._board

    @property
    def pile(self) -> tuple[Tile, ...]:
        return tuple(map(FACE_OF.__getitem__, self._pile))

    @property
    def is_over(self) -> bool:
        return self._is_over

    @property
    def tiles_left(self) -> int:
        """How many more tiles the goal asks for. In the standard format, all that remain."""
        return max(0, _count(self._cells, self._pile) - self._spare)

    @property
    def spare_tiles(self) -> int:
        """How many tiles may stay unclaimed when the goal is reached."""
        return self._spare

    @property
    def rounds(self) -> tuple[SettlingRound, ...]:
        """How the board settled after the last move."""
        return tuple(self._format.tables.round_of(*each) for each in self._passes)

    @property
    def waves(self) -> tuple[tuple[str, ...], ...]:
        """The names of the cells that the last move claimed, wave by wave."""
        waves = (settling.wave for settling in self.rounds if settling.claims)
        return tuple(tuple(self.grid.names[cell] for cell in wave) for wave in waves)

    def legal_moves(self) -> list[str]:
        if self.is_over:
            return []
        grid, board = self.grid, self.board
        return [
            grid.swap_text(first, second)
            for first in grid.cells
            for second in grid.neighbours[first]
            if first < second and not grid.objection_to(board, first, second)
        ]

    def play(self, move: str) -> "MatchState":
        """Swap two cells, as in `c2d2`. Raises `MalformedMove` or `IllegalMove`."""
        tables = self._format.tables
        if self._is_over or move not in tables.swaps:
            self._require_legal(*self.grid.parse_swap(move))
        first, second = tables.swaps[move]
        swapping = bytearray(self._cells)
        if is_slide := not (swapping[first] and swapping[second]):
            self._require_legal(first, second)
        swapping[first], swapping[second] = swapping[second], swapping[first]
        cells, pile, spare = bytes(swapping), self._pile, self._spare
        marks = tables.mark_melds(cells)
        after = object.__new__(MatchState)
        if is_slide or marks:
            cells, pile, after._passes = tables.settle(cells, pile, marks)
            after._is_over = not could_meld(cells) or (spare > 0 and _count(cells, pile) <= spare)
        else:  # Most swaps claim nothing. Then nothing falls, and the same tiles can still meld.
            after._passes, after._is_over = (), False
        after._cells, after._pile, after._board = cells, pile, None
        after._format, after._spare = self._format, spare
        return after

    def __eq__(self, other: object) -> bool:
        return isinstance(other, MatchState) and self._identity() == other._identity()

    def __hash__(self) -> int:
        return hash(self._cells + self._pile)

    def __repr__(self) -> str:
        return f"MatchState(board={self.board}, pile={self.pile}, is_over={self._is_over})"

    def _identity(self) -> tuple[bytes, bytes, bool, Grid, int]:
        return self._cells, self._pile, self._is_over, self.grid, self._spare

    def _require_legal(self, first: Cell, second: Cell) -> None:
        if self.is_over:
            raise IllegalMove("The game is over.")
        if objection := self.grid.objection_to(self.board, first, second):
            raise IllegalMove(objection)


def _count(cells: bytes, pile: bytes) -> int:
    return len(cells) - cells.count(EMPTY) + len(pile)


def _spare_in(cells: bytes, pile: bytes, format: MatchFormat) -> int:
    return 0 if format.goal is None else max(0, _count(cells, pile) - format.goal)
