"""What the playing screen needs from a game."""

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
    controls_hint: str
    is_practice: bool
    """Set by the playing screen: nothing is at stake, so free help may be offered."""

    def __init__(
        self, context: AppContext, state: Any, play: Callable[[str], Any], now: int
    ) -> None:
        """`play` makes a move and returns the new state, or raises `MoveError`."""

    @staticmethod
    def prepare(canvas: Canvas) -> None:
        """Do the slow drawing now, before any clock runs."""

    def show(self, state: Any, now: int) -> None:
        """Called each frame with the true state, which the server may have replaced."""

    def handle(self, event: Input, now: int) -> bool | None:
        """True keeps Escape from the playing screen."""

    def clear_selection(self) -> None:
        """Drop whatever the player is holding."""

    def buttons(self) -> list[Button]:
        """The game's own controls."""

    def is_moving(self, now: int) -> bool: ...

    def draw(self, canvas: Canvas, run: TimedRun, now: int) -> None:
        """The board, and the figures to its left."""

    def draw_sidebar(self, canvas: Canvas) -> None:
        """What stands to the board's right when there is nobody to race."""

    @staticmethod
    def prepare_thumbnails(canvas: Canvas, area: FRect) -> None: ...

    @staticmethod
    def draw_thumbnail(canvas: Canvas, view: Mapping[str, Any], area: FRect) -> None:
        """Someone else's board, small, from an onlooker's view."""


class Sidebar(Protocol):
    def buttons(self) -> list[Button]: ...

    def draw(self, canvas: Canvas, game_view: GameView, now: int) -> None: ...
