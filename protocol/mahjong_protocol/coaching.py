"""Where a finished run lost its time."""

from typing import Literal, TypeAlias

from pydantic import Field

from mahjong_protocol.message import Message

PaceKind: TypeAlias = Literal["own", "par", "leader"]


class Pace(Message):
    kind: PaceKind = Field(
        description="`par` is the solver's line, in the game's par time or else at this run's "
        "time for a move. It has only its two ends until the day is revealed."
    )
    name: str
    elapsed_ms: int
    points: list[tuple[int, int]] = Field(description="[time, tiles left], at each change.")


class Wait(Message):
    move: int = Field(description="The move that ended it, from 1.")
    ms: int


class Lesson(Message):
    move: int = Field(description="From 1. Retrying this move opens the position before it.")
    cost_ms: int
    text: str
    better: str | None = Field(None, description="The move to make instead, if there is one.")


class Coaching(Message):
    moves: int = Field(description="How many were made on the board.")
    par: int | None = Field(description="How many the solver needs to clear this deal, if known.")
    paces: list[Pace] = Field(description="The run's own comes first. All are of the same deal.")
    pauses: list[Wait] = Field(description="The longest first.")
    lessons: list[Lesson] = Field(description="The costliest first.")
