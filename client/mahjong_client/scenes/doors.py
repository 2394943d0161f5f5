"""The registry of the ways out of Home. A screen is loaded only when it is opened."""

from collections.abc import Mapping
from pkgutil import resolve_name
from typing import NamedTuple

from mahjong_client.ui.stage import Stage


class Door(NamedTuple):
    scene: str
    """Its module under `scenes`, a colon, and what makes it."""
    label: str = ""
    detail: str = ""
    tile: str = ""

    def open(self, stage: Stage, *arguments: object, **options: object) -> None:
        scene = resolve_name(f"mahjong_client.scenes.{self.scene}")
        stage.push(scene(stage, *arguments, **options))


class Billing(NamedTuple):
    """How Home presents a game's daily."""

    caption: str
    invitation: str
    start: str
    resume: str
    tiles: tuple[str, str, str]


DAILIES: Mapping[str, Billing] = {
    "match": Billing(
        "Today’s race",
        "One deck for everyone. One ranked try.",
        "Race today’s deck",
        "Resume your run",
        ("1s", "7z", "1p"),
    ),
    "solitaire": Billing(
        "Today’s table",
        "One small table for everyone. One ranked try.",
        "Clear today’s table",
        "Resume your table",
        ("1f", "6z", "7f"),
    ),
}

LIVE_RACE = Door("rooms.browser:RoomsScene", "Live race", "Match, with friends or bots", "1z")
LAYOUTS = Door(
    "solitaire.picker:PickerScene", "Classic tables", "Solitaire, and its past days", "2f"
)
"""It also takes the path of a layout file."""
GAME_DOORS = (
    LIVE_RACE,
    Door("practice:PracticeScene", "Practice", "Match, on any deck", "3s"),
    LAYOUTS,
    Door("tables.hall:HallScene", "Four-player", "Hong Kong and Fujian", "5m"),
)
SMALL_DOORS = (
    Door("match.tutorial:TutorialScene", "How to play"),
    Door("settings:SettingsScene", "Settings"),
)
LEADERBOARD = Door("leaderboard:LeaderboardScene", "Leaderboard")
READY = Door("ready:ReadyScene")
PLAY = Door("playing:open_run")
OPENING = Door("opening:OpeningScene")
"""It takes a function that fetches or starts a run."""
