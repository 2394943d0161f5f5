"""Home's buttons to other screens."""

from collections.abc import Callable
from typing import NamedTuple

from mahjong_client.navigation import Navigator


class HomeButton(NamedTuple):
    """A button on Home, and the screen that it opens."""

    label: str
    open: Callable[[Navigator], None]
    detail: str = ""
    tile: str = ""


GAME_ROUTES = (
    HomeButton("Live race", lambda go: go.open_race_finder(), "Friends or bots", "1z"),
    HomeButton("Tournaments", lambda go: go.open_tournaments(), "Rounds and points", "6z"),
    HomeButton("Practice", lambda go: go.open_practice(), "Match or Sprint", "3s"),
    HomeButton("Classic tables", lambda go: go.open_layout_picker(), "Solitaire layouts", "2f"),
    HomeButton("Four-player", lambda go: go.open_table_finder(), "Hong Kong, Fujian", "5m"),
)
SMALL_ROUTES = (
    HomeButton("Progress", lambda go: go.open_progress()),
    HomeButton("How to play", lambda go: go.open_tutorial()),
    HomeButton("Settings", lambda go: go.open_settings()),
)
