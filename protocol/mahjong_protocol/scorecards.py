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


class Remark(Message):
    text: str
    is_good: bool = Field(False, description="Whether it is worth celebrating.")


class Scorecard(Message):
    heading: str
    lines: list[tuple[str, str]] = Field(description="Labels and values, ending with their total.")
    score: int
    note: str = Field(description="Whether the result is saved, and on what terms.")
    standing: str | None = Field(None, description="Its place on its day's board, or in its race.")
    rank: int | None = Field(None, description="The figures in `standing`.")
    out_of: int | None = None
    remarks: list[Remark] = Field([], description="On personal bests, the average and par.")
    can_solve_par: bool = Field(
        False, description="Whether to ask again with `solve_par`, since the deal has no par yet."
    )
    share: str | None = Field(None, description="A text that spoils nothing. It ends with a link.")
    challenge: str | None = Field(None, description="For its own player: what its link is called.")
    reward: Reward | None = Field(None, description="For a ranked daily that was played out.")


class ScorecardRequest(Position):
    elapsed_ms: int = Field(ge=0, le=10**10)
