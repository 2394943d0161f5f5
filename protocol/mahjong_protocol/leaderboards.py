"""Pages of a leaderboard."""

from typing import Generic, TypeVar

from pydantic import Field

from mahjong_engine.timed import Ending
from mahjong_protocol.message import GameMessage, Message

MAX_PAGE_SIZE = 200


class RankedRow(GameMessage):
    rank: int
    name: str
    score: int
    percentile: int = Field(description="The percentage of the other players who rank lower.")


class Entry(RankedRow):
    """One run on a day's board."""

    run_id: str
    ended: Ending
    elapsed_ms: int


class Standing(RankedRow):
    """A player's total over many days, or their rating."""

    played: int = Field(description="How many days or races it rests on.")


Row = TypeVar("Row", bound=RankedRow)


class Page(Message, Generic[Row]):
    total: int = Field(description="Everyone on the board, whatever the page was narrowed to.")
    entries: list[Row]
    next: str | None
    previous: str | None


class Leaderboard(Page[Entry]):
    pass


class Standings(Page[Standing]):
    pass
