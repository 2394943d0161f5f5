"""A position in Mahjong Match."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from mahjong_engine.errors import IllegalMove
from mahjong_engine.match.grid import CELL_NAMES, CELLS, EMPTY_BOARD, NEIGHBOURS, Board, Cell, Line
from mahjong_engine.match.melds import Lines, could_meld
from mahjong_engine.match.settling import Round, settle
from mahjong_engine.match.swaps import objection_to, parse_swap, swap_text
from mahjong_engine.tiles import FULL_SET, Tile, shuffled

_SWAPS = {
    swap_text(first, second): (first, second, Lines({first, second}))
    for first in CELLS
    for second in NEIGHBOURS[first]
}


@dataclass(frozen=True, slots=True)
class MatchState:
    """A settled board and the pile behind it. Playing a move returns a new state.

    >>> state = MatchState.from_seed("game-0")
    >>> state.tiles_left
    136
    >>> state = state.play("c5d5").play("c5c4")
    >>> state.waves, state.tiles_left
    ((('c4', 'd4', 'e4'),), 133)
    """

    board: Board
    """35 tile codes in cell order, `a1 b1 … g5`, with `None` for an empty cell."""
    pile: tuple[Tile, ...]
    is_over: bool
    rounds: tuple[Round, ...] = field(default=(), compare=False, repr=False)
    """How the board settled after the last move."""

    @classmethod
    def from_seed(cls, seed: str) -> "MatchState":
        return cls.from_deck(shuffled(FULL_SET, seed))

    @classmethod
    def from_deck(cls, deck: Sequence[Tile]) -> "MatchState":
        return _settled(EMPTY_BOARD, tuple(deck))

    @property
    def tiles_left(self) -> int:
        return len(self.board) - self.board.count(None) + len(self.pile)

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
        if self.is_over or move not in _SWAPS:
            self._require_legal(*parse_swap(move))
        first, second, lines = _SWAPS[move]
        cells = list(self.board)
        if is_slide := not (cells[first] and cells[second]):
            self._require_legal(first, second)
        cells[first], cells[second] = cells[second], cells[first]
        board = tuple(cells)
        melds = lines.melds_on(board)
        if is_slide or melds:
            return _settled(board, self.pile, melds)
        # Most swaps claim nothing. Then nothing falls, and the same tiles can still meld.
        return MatchState(board, self.pile, False)

    def _require_legal(self, first: Cell, second: Cell) -> None:
        if self.is_over:
            raise IllegalMove("The game is over.")
        if objection := objection_to(self.board, first, second):
            raise IllegalMove(objection)


def _settled(board: Board, pile: tuple[Tile, ...], melds: Sequence[Line] = ()) -> MatchState:
    board, pile, rounds = settle(board, pile, melds)
    return MatchState(board, pile, not could_meld(board), rounds)
