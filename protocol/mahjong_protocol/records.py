"""Records: a player's best single try, and best average of five."""

from datetime import datetime
from typing import Literal, TypeAlias

from pydantic import Field

from mahjong_protocol.leaderboards import Page, RankedRow
from mahjong_protocol.message import Message

RecordKind: TypeAlias = Literal["single", "average"]
RecordPeriod: TypeAlias = Literal["today", "all-time"]

ALL_TIME: RecordPeriod = "all-time"


class Record(RankedRow):
    """A player's row on a board of records."""

    score: int = Field(description="The time, in milliseconds. Lower ranks higher.")
    run_id: str = Field(description="The try that set it. For an average, the last of the five.")
    set_at: datetime


class RecordBoard(Page[Record]):
    pass


class Best(Message):
    """A player's place on one board of records."""

    kind: RecordKind
    period: RecordPeriod
    time_ms: int
    run_id: str
    rank: int
    players: int


class Records(Message):
    tries: int = Field(description="How many have ended.")
    last_five: list[int | None] = Field(
        description="Their times, the oldest first. Null for one abandoned, held or void."
    )
    average_ms: int | None = Field(description="The average of `last_five`, if they have one.")
    bests: list[Best] = Field(description="One for each board that the player is on.")
    summary: str = Field(description="The best single and `average_ms`, in words.")

    def best(self, kind: RecordKind, period: RecordPeriod = ALL_TIME) -> Best | None:
        return next((b for b in self.bests if (b.kind, b.period) == (kind, period)), None)


class NewBest(Message):
    kind: RecordKind
    by_ms: int | None = Field(description="Null if the player had none before.")


class TryReport(Records):
    """A player's tries up to this one, and their places now. `today` is the day of the try."""

    time_ms: int | None
    new_bests: list[NewBest] = Field(description="Where it beat all of the player's earlier tries.")
