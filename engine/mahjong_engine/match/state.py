"""A position in Mahjong Match."""

from collections.abc import Sequence

from mahjong_engine.errors import IllegalMove
from mahjong_engine.match.codes import EMPTY, FACE_OF, decoded, encoded
from mahjong_engine.match.grid import CELL_NAMES, CELLS, EMPTY_BOARD, NEIGHBOURS, Board, Cell
from mahjong_engine.match.melds import Marks, could_meld, mark_melds
from mahjong_engine.match.settling import Passes, Round, rounds_of, settle
from mahjong_engine.match.swaps import objection_to, parse_swap, swap_text
from mahjong_engine.tiles import FULL_SET, Tile, shuffled

_SWAPS = {swap_text(a, b): (a, b) for a in CELLS for b in NEIGHBOURS[a]}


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
    __slots__ = ("_board", "_cells", "_is_over", "_passes", "_pile")

    def __init__(self, board: Board, pile: Sequence[Tile], is_over: bool) -> None:
        self._cells, self._pile, self._is_over = encoded(board), encoded(pile), is_over
        self._passes: Passes = ()
        self._board: Board | None = None

    @classmethod
    def from_seed(cls, seed: str) -> "MatchState":
        return cls.from_deck(shuffled(FULL_SET, seed))

    @classmethod
    def from_deck(cls, deck: Sequence[Tile]) -> "MatchState":
        return _settled(encoded(EMPTY_BOARD), encoded(deck), 0)

    @property
    def board(self) -> Board:
        """35 tile codes in cell order, `a1 b1 … g5`, with `None` for an empty cell."""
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
        return len(self._cells) - self._cells.count(EMPTY) + len(self._pile)

    @property
    def rounds(self) -> tuple[Round, ...]:
        """How the board settled after the last move."""
        return rounds_of(self._passes)

    @property
    def waves(self) -> tuple[tuple[str, ...], ...]:
        """The names of the cells that the last move claimed, wave by wave."""
        waves = (settling.wave for settling in self.rounds if settling.claims)
        return tuple(tuple(CELL_NAMES[cell] for cell in wave) for wave in waves)

    def legal_moves(self) -> list[str]:
        if self.is_over:
            return []
        return [
            swap_text(first, second)
            for first in CELLS
            for second in NEIGHBOURS[first]
            if first < second and not objection_to(self.board, first, second)
        ]

    def play(self, move: str) -> "MatchState":
        """Swap two cells, as in `c2d2`. Raises `MalformedMove` or `IllegalMove`."""
        if self._is_over or move not in _SWAPS:
            self._require_legal(*parse_swap(move))
        first, second = _SWAPS[move]
        swapping = bytearray(self._cells)
        if is_slide := not (swapping[first] and swapping[second]):
            self._require_legal(first, second)
        swapping[first], swapping[second] = swapping[second], swapping[first]
        cells = bytes(swapping)
        marks = mark_melds(cells)
        if is_slide or marks:
            return _settled(cells, self._pile, marks)
        # Most swaps claim nothing. Then nothing falls, and the same tiles can still meld.
        return _state(cells, self._pile, False, ())

    def __eq__(self, other: object) -> bool:
        return isinstance(other, MatchState) and self._identity() == other._identity()

    def __hash__(self) -> int:
        return hash(self._identity())

    def __repr__(self) -> str:
        return f"MatchState(board={self.board}, pile={self.pile}, is_over={self._is_over})"

    def _identity(self) -> tuple[bytes, bytes, bool]:
        return self._cells, self._pile, self._is_over

    def _require_legal(self, first: Cell, second: Cell) -> None:
        if self.is_over:
            raise IllegalMove("The game is over.")
        if objection := objection_to(self.board, first, second):
            raise IllegalMove(objection)


def _settled(cells: bytes, pile: bytes, marks: Marks) -> MatchState:
    cells, pile, passes = settle(cells, pile, marks)
    return _state(cells, pile, not could_meld(cells), passes)


def _state(cells: bytes, pile: bytes, is_over: bool, passes: Passes) -> MatchState:
    state = object.__new__(MatchState)
    state._cells, state._pile, state._is_over = cells, pile, is_over
    state._passes, state._board = passes, None
    return state
