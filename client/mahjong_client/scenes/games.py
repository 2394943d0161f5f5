"""The registry of each game's screens."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from mahjong_client.scenes.match.replay_table import MatchReplayTable
from mahjong_client.scenes.match.table import REMINDERS, MatchTable
from mahjong_client.scenes.replays.table import ReplayTable
from mahjong_client.scenes.table import Table


class Screens(NamedTuple):
    table: type[Table]
    replay_table: type[ReplayTable]
    reminders: Sequence[tuple[Sequence[str], str, str]]
    """For the “Ready?” screen: some tiles, a name and a rule."""


SCREENS: Mapping[str, Screens] = {"match": Screens(MatchTable, MatchReplayTable, REMINDERS)}
