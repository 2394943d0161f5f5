"""The Python SDK. It opens no window, and the game itself is built on it. See docs/sdk.md."""

from mahjong_client.api.client import Client
from mahjong_client.api.errors import ApiError, BadAddress, Refused, Unreachable, UpgradeNeeded
from mahjong_client.api.live_room import LiveRoom
from mahjong_client.api.live_run import LiveRun
from mahjong_protocol.coaching import Coaching
from mahjong_protocol.dailies import Daily
from mahjong_protocol.ghosts import Ghost
from mahjong_protocol.leaderboards import Entry, Leaderboard, Standing, Standings
from mahjong_protocol.profiles import Profile
from mahjong_protocol.rooms import Room
from mahjong_protocol.runs import Result, Run

__all__ = [
    "ApiError",
    "BadAddress",
    "Client",
    "Coaching",
    "Daily",
    "Entry",
    "Ghost",
    "Leaderboard",
    "LiveRoom",
    "LiveRun",
    "Profile",
    "Refused",
    "Result",
    "Room",
    "Run",
    "Standing",
    "Standings",
    "Unreachable",
    "UpgradeNeeded",
]
