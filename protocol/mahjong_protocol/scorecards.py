"""A result, put into words."""

from pydantic import Field

from mahjong_protocol.message import Message
from mahjong_protocol.practice import Position
from mahjong_protocol.profiles import Award


class Reward(Message):
    tickets: int = Field(description="What the day paid, achievements included.")
    in_all: int = Field(description="In this game's purse. Each game has its own.")
    purse: str = Field("", description="The same, in words.")
    streak: int
    achievements: list[Award] = Field(description="Those won that day.")


class Scorecard(Message):
    heading: str
    lines: list[tuple[str, str]] = Field(description="Labels and values, ending with their total.")
    score: int
    note: str = Field(description="Whether the result is saved, and on what terms.")
    standing: str | None = Field(None, description="For a ranked result, its rank among all.")
    share: str | None = Field(None, description="For a daily, a text that spoils nothing.")
    reward: Reward | None = Field(None, description="For a ranked daily that was played out.")


class ScorecardRequest(Position):
    elapsed_ms: int = Field(ge=0, le=10**10)
