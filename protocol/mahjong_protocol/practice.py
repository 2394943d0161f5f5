"""What can be asked with no name and no run: the games, a deal, and a hint."""

from typing import Annotated, Any, Literal, Self

from pydantic import Field, model_validator

from mahjong_protocol.message import Message
from mahjong_protocol.runs import Seed

_MOST_MOVES = 5_000

Moves = list[Annotated[str, Field(max_length=2_000)]]


class GameInfo(Message):
    name: str
    title: str
    rules_version: int
    kind: Literal["solo", "table"]
    raced: bool = Field(description="Whether it has live races.")


class Deal(Message):
    game: str
    rules_version: int
    seed: str
    deal: dict[str, Any]


class Position(Message):
    """A deal, given whole or named by its seed or by a run that has it, and moves made on it."""

    game: str
    seed: Seed | None = None
    run_id: str | None = Field(None, max_length=100, pattern=r"^[\w-]+$")
    deal: dict[str, Any] | None = Field(None, description="For a layout of one's own.")
    moves: Moves = Field(
        max_length=_MOST_MOVES, description="From the deal. They need not be that run's own."
    )

    @model_validator(mode="after")
    def _names_one_deal(self) -> Self:
        if [self.seed, self.run_id, self.deal].count(None) != 2:
            raise ValueError("Give a seed, a run_id or a deal, and only one of them.")
        return self


class Plan(Message):
    """Send it back with the next request, and hints keep to one line."""

    before: Moves
    line: Moves = Field(description="From there to the end of the game.")


class HintRequest(Position):
    earlier: Plan | None = None


class Hint(Message):
    moves: list[str] = Field(description="What to play, as far as the next claim.")
    text: str = Field(description="What is known about clearing the board from here.")
    plan: Plan
