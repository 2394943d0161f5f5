"""Runs and their results."""

from datetime import date, datetime
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from mahjong_engine.timed import Ending
from mahjong_protocol.message import GameMessage, Message
from mahjong_protocol.names import has_control_characters

MAX_SEED_LENGTH = 128
TRY = "try"
"""The mode of a run that counts for records."""

Status = Literal["ranked", "unranked", "held", "void"]

_REMARKS = {"resigned": "Resigned", "expired": "Out of time", "held": "Held", "void": "Void"}


def remark_on(ended: Ending, status: Status = "ranked") -> str | None:
    """What is said beside a run that wins no medal and leads nothing, or `None` for any other."""
    return _REMARKS.get(status) or _REMARKS.get(ended)


def _printable(seed: str) -> str:
    if has_control_characters(seed):
        raise ValueError("A seed cannot hold control characters.")
    return seed


Seed = Annotated[str, Field(min_length=1, max_length=MAX_SEED_LENGTH), AfterValidator(_printable)]


class StartRun(Message):
    game: str
    mode: Literal["daily", "practice", "try"]
    day: str | None = Field(None, description="For a daily: an ISO date, or `today`.")
    seed: Seed | None = Field(None, description="For practice. Drawn at random if left out.")
    deal: dict[str, Any] | None = Field(None, description="For practice on a layout of one's own.")

    @model_validator(mode="after")
    def _fits_its_mode(self) -> Self:
        if self.seed is not None and self.deal is not None:
            raise ValueError("Give a seed or a deal, not both.")
        if self.mode == TRY and (self.seed, self.deal, self.day) != (None, None, None):
            raise ValueError("The server picks a try's deck. Use practice to choose one.")
        if self.mode == "daily" and (self.seed is not None or self.deal is not None):
            raise ValueError("A daily has its own seed. Use practice to choose one.")
        if self.mode == "practice" and self.day is not None:
            raise ValueError("Practice takes a seed. Use the daily mode to play a past day.")
        return self


class Retry(Message):
    move: int = Field(ge=1, description="The move to make again. Those before it are kept.")


class Result(GameMessage):
    status: Status
    ended: Ending
    score: int
    elapsed_ms: int
    rank: int | None


class Run(Message):
    id: str
    player: str
    bot: bool = Field(False, description="Whether the player is a bot.")
    game: str
    rules_version: int
    mode: str
    day: date | None
    ranked: bool
    created_at: datetime
    seed: str | None = Field(description="Null for a daily, an open try, or a player's own deal.")
    deal: dict[str, Any]
    moves: list[str]
    times_ms: list[int] = Field(description="What the run's clock showed at each move.")
    result: Result | None
    hints_allowed: bool = Field(
        False, description="True in practice, and in an unranked run of a revealed day."
    )
    retry_of: str | None = Field(None, description="For a retry, the run that it was made from.")
