"""Pages of a leaderboard."""

from mahjong_engine.timed import Ending
from mahjong_protocol.message import GameMessage, Message

MAX_PAGE_SIZE = 200


class Entry(GameMessage):
    rank: int
    name: str
    score: int
    run_id: str
    ended: Ending
    elapsed_ms: int


class Leaderboard(Message):
    total: int
    entries: list[Entry]
    next: str | None
    previous: str | None
