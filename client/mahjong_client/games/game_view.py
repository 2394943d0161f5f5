"""The interface that a game implements in order to be played in the window."""

from collections.abc import Callable, Mapping
from typing import Any, Protocol

from pygame import FRect

from mahjong_client.render.canvas import Canvas
from mahjong_client.ui.context import AppContext
from mahjong_client.ui.controls import Button
from mahjong_client.ui.events import Input
from mahjong_engine.timed import TimedRun

SIDEBAR = FRect(1016, 84, 232, 662)


class GameView(Protocol):
    """Draws a game in play, and turns input into its moves."""

    controls_hint: str
    is_practice: bool
    """Set by the play screen when the run does not count, so that hints may be free."""

    def __init__(
        self, context: AppContext, state: Any, play: Callable[[str], Any], now: int
    ) -> None:
        """`play` makes a move and returns the new state, or raises `MoveError`."""

    @staticmethod
    def prepare(canvas: Canvas) -> None:
        """Render and cache the tiles now, before any clock runs."""

    def show(self, state: Any, now: int) -> None:
        """Called each frame with the true state, which the server may have replaced."""

    def handle(self, event: Input, now: int) -> bool | None:
        """Returns True if it used an Escape, which the play screen then ignores."""

    def clear_selection(self) -> None:
        """Deselect any tile, and cancel any drag."""

    def buttons(self) -> list[Button]:
        """The game's own controls."""

    def is_moving(self, now: int) -> bool: ...

    def draw(self, canvas: Canvas, run: TimedRun, now: int) -> None:
        """Draw the board, and the cards to its left."""

    def draw_sidebar(self, canvas: Canvas) -> None:
        """Draw the card to the board's right, when there is no ghost or rival."""

    @staticmethod
    def prepare_thumbnails(canvas: Canvas, area: FRect) -> None: ...

    @staticmethod
    def draw_thumbnail(canvas: Canvas, view: Mapping[str, Any], area: FRect) -> None:
        """Draw another player's board, small, from the engine's public view."""


class Sidebar(Protocol):
    """What the play screen shows to the board's right: a ghost, or rival racers."""

    def buttons(self) -> list[Button]: ...

    def draw(self, canvas: Canvas, game_view: GameView, now: int) -> None: ...
