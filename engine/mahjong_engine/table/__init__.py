"""Four-player mahjong: one table, and a rule set plugged into it. Rules version 1."""

from mahjong_engine.table.bots import BOT_LEVELS, choose
from mahjong_engine.table.game import TableGame
from mahjong_engine.table.state import TableState
from mahjong_engine.table.variants import FUJIAN, HONG_KONG, TABLE_GAMES, waits
from mahjong_engine.table.view_types import TableView

__all__ = [
    "BOT_LEVELS",
    "FUJIAN",
    "HONG_KONG",
    "TABLE_GAMES",
    "TableGame",
    "TableState",
    "TableView",
    "choose",
    "waits",
]
