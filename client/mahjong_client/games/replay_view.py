"""The interface that a game implements in order to be shown in a replay."""

from typing import Any, Protocol

from pygame import FRect

from mahjong_client.render.canvas import Canvas
from mahjong_client.ui.context import AppContext
from mahjong_engine.timed import TimedRun


class ReplayView(Protocol):
    board_area: FRect
    """Where on the page its tiles lie."""

    def __init__(self, context: AppContext, state: Any, now: int) -> None: ...

    def animate_move(self, move: str, state: Any, now: int) -> None:
        """Animate the move that leads from the state on show to `state`."""

    def show(self, state: Any, now: int) -> None:
        """Called each frame. A state that was not animated appears at once."""

    def is_moving(self, now: int) -> bool: ...

    def draw(self, canvas: Canvas, run: TimedRun, now: int, coming: str | None) -> None:
        """Draw the board, the cards to its left, and a mark on the `coming` move."""
