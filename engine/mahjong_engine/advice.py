"""Free hints, for the games that give them."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol, runtime_checkable

from mahjong_engine.game import Setup


class Advice(NamedTuple):
    moves: Sequence[str]
    """What to play now."""
    line: Sequence[str]
    """Those moves, and the rest of the game."""
    text: str


@runtime_checkable
class AdvisingGame(Protocol):
    def advice(
        self,
        setup: Setup,
        moves: Sequence[str],
        earlier: tuple[Sequence[str], Sequence[str]] | None,
    ) -> Advice | None:
        """A hint after these moves, or `None` once the game is over. It is slow.

        `earlier` is the moves before the last hint, and that hint's line. Raises `MoveError`.
        """
