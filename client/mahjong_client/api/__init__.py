"""The Python SDK. It opens no window, and the game itself is built on it. See docs/sdk.md."""

from mahjong_client.api.client import Client
from mahjong_client.api.errors import ApiError, BadAddress, Refused, Unreachable, UpgradeNeeded
from mahjong_client.api.live_room import LiveRoom
from mahjong_client.api.live_run import LiveRun
from mahjong_client.api.live_table import LiveTable
from mahjong_client.api.live_tournament import LiveTournament
from mahjong_protocol.challenges import Challenge
from mahjong_protocol.coaching import Coaching
from mahjong_protocol.dailies import Daily
from mahjong_protocol.ghosts import Ghost
from mahjong_protocol.hand_replays import HandReplay
from mahjong_protocol.leaderboards import Entry, Leaderboard, Standing, Standings
from mahjong_protocol.practice import Deal, GameInfo, Hint
from mahjong_protocol.profiles import Profile
from mahjong_protocol.progress import Progress
from mahjong_protocol.records import RecordBoard, Records, TryReport
from mahjong_protocol.rooms import Room
from mahjong_protocol.runs import Result, Run
from mahjong_protocol.scorecards import Scorecard
from mahjong_protocol.table_rules import TableRules
from mahjong_protocol.tables import Table, TableProfile, TableStandings
from mahjong_protocol.tournaments import Tournament, TournamentDetails, TournamentList

__all__ = [
    "ApiError",
    "BadAddress",
    "Challenge",
    "Client",
    "Coaching",
    "Daily",
    "Deal",
    "Entry",
    "GameInfo",
    "Ghost",
    "HandReplay",
    "Hint",
    "Leaderboard",
    "LiveRoom",
    "LiveRun",
    "LiveTable",
    "LiveTournament",
    "Profile",
    "Progress",
    "RecordBoard",
    "Records",
    "Refused",
    "Result",
    "Room",
    "Run",
    "Scorecard",
    "Standing",
    "Standings",
    "Table",
    "TableProfile",
    "TableRules",
    "TableStandings",
    "Tournament",
    "TournamentDetails",
    "TournamentList",
    "TryReport",
    "Unreachable",
    "UpgradeNeeded",
]
