"""Home's buttons to other screens."""

from collections.abc import Callable
from typing import NamedTuple

from mahjong_client.navigation import Navigator


class Route(NamedTuple):
    """A button on Home, and the screen that it opens."""

    label: str
    open: Callable[[Navigator], None]
    detail: str = ""
    tile: str = ""


GAME_ROUTES = (
    Route("Live race", lambda go: go.open_race_finder(), "Match, with friends or bots", "1z"),
    Route("Practice", lambda go: go.open_practice(), "Match, on any deck", "3s"),
    Route(
        "Classic tables", lambda go: go.open_layout_picker(), "Solitaire, and its past days", "2f"
    ),
    Route("Four-player", lambda go: go.open_table_finder(), "Hong Kong and Fujian", "5m"),
)
SMALL_ROUTES = (
    Route("How to play", lambda go: go.open_tutorial()),
    Route("Settings", lambda go: go.open_settings()),
)
