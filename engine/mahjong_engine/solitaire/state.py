"""A game of Mahjong Solitaire so far: the table, the way back, and the help taken."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from sys import intern

from mahjong_engine.errors import IllegalMove
from mahjong_engine.game import Setup
from mahjong_engine.solitaire.faces import faces_match
from mahjong_engine.solitaire.layout import Layout, Pair, Place, indices_in
from mahjong_engine.solitaire.moves import HINT, UNDO, parse_move, rewind_text, take_text
from mahjong_engine.solitaire.position import Position
from mahjong_engine.tiles import Tile


@dataclass(frozen=True, slots=True)
class SolitaireState:
    """Tiles are named by their index in `places`. Playing a move returns a new state."""

    position: Position
    par_ms: int
    difficulty: str | None = None
    """Only a daily table has one."""
    history: tuple[Position, ...] = ()
    """The position before each match and shuffle that still stands, the oldest first."""
    matches: int = 0
    """Undone ones included."""
    hints: int = 0
    shuffles: int = 0
    is_rewind_paid: bool = False
    """Whether the last move was a hint."""

    @classmethod
    def from_setup(cls, setup: Setup) -> "SolitaireState":
        layout = Layout.of(setup["layout"], setup["places"])
        position = Position(layout, tuple(setup["faces"]), layout.full)
        return cls(position, setup["par_ms"], setup.get("difficulty"))

    @property
    def layout(self) -> Layout:
        return self.position.layout

    @property
    def places(self) -> tuple[Place, ...]:
        return self.layout.places

    @property
    def faces(self) -> tuple[Tile | None, ...]:
        """One for each place, with `None` where the tile has gone."""
        _, faces, present = self.position
        return tuple(face if present >> index & 1 else None for index, face in enumerate(faces))

    @property
    def free(self) -> tuple[int, ...]:
        return tuple(self.layout.free(self.position.present))

    @property
    def open_pairs(self) -> tuple[Pair, ...]:
        return tuple(self.position.open_pairs())

    @property
    def tiles_left(self) -> int:
        return self.position.present.bit_count()

    @property
    def is_cleared(self) -> bool:
        return not self.position.present

    @property
    def can_undo(self) -> bool:
        return bool(self.history) and not self.is_cleared

    @property
    def par_matches(self) -> int:
        return len(self.places) // 2

    @property
    def is_clean(self) -> bool:
        """Whether the table was cleared in par matches, with no hint and no shuffle."""
        unaided = not (self.hints or self.shuffles)
        return self.is_cleared and unaided and self.matches == self.par_matches

    def legal_moves(self) -> list[str]:
        """All but the shuffles, which are too many to list."""
        if self.is_cleared:
            return []
        takes = [take_text(*pair) for pair in self.open_pairs]
        rewinds = [rewind_text(steps + 1) for steps in range(len(self.history))]
        return [*takes, HINT, *([UNDO] if self.history else []), *rewinds]

    def play(self, move: str) -> "SolitaireState":
        """Raises `MalformedMove` or `IllegalMove`."""
        verb, words = parse_move(move)
        if self.is_cleared:
            raise IllegalMove("The table is cleared.")
        match verb:
            case "take":
                taken = self._without(int(words[0]), int(words[1]))
                return self._onward(taken, matches=1)
            case "shuffle":
                return self._onward(self._rearranged(words), shuffles=1)
            case "undo":
                return self._back(1, hints=0)
            case "rewind":
                return self._back(int(words[0]), hints=0 if self.is_rewind_paid else 1)
            case _:
                return replace(self, hints=self.hints + 1, is_rewind_paid=True)

    def _without(self, first: int, second: int) -> Position:
        layout, faces, present = self.position
        if first == second:
            raise IllegalMove("A match takes two different tiles.")
        for index in first, second:
            if not present >> index & 1:
                raise IllegalMove(f"There is no tile at place {index}.")
            if not layout.free_among([index], present):
                raise IllegalMove(f"The tile at place {index} is blocked.")
        if not faces_match(faces[first], faces[second]):
            raise IllegalMove("Those tiles do not match.")
        return self.position.without((first, second))

    def _rearranged(self, new_faces: Sequence[Tile]) -> Position:
        if sorted(new_faces) != sorted(self.position.remaining_faces()):
            raise IllegalMove("A shuffle must hold the same tiles as the table.")
        faces = list(self.position.faces)
        for index, face in zip(indices_in(self.position.present), new_faces, strict=True):
            faces[index] = intern(face)  # Every shuffle stays in the history.
        return self.position._replace(faces=tuple(faces))

    def _onward(self, position: Position, matches: int = 0, shuffles: int = 0) -> "SolitaireState":
        return replace(
            self,
            position=position,
            history=(*self.history, self.position),
            matches=self.matches + matches,
            shuffles=self.shuffles + shuffles,
            is_rewind_paid=False,
        )

    def _back(self, steps: int, hints: int) -> "SolitaireState":
        if not self.history:
            raise IllegalMove("There is nothing to undo.")
        if not 1 <= steps <= len(self.history):
            raise IllegalMove(f"A rewind from here goes back 1 to {len(self.history)} steps.")
        return replace(
            self,
            position=self.history[-steps],
            history=self.history[:-steps],
            hints=self.hints + hints,
            is_rewind_paid=False,
        )
