"""Rooms, and the rounds played in them."""

from datetime import datetime
from typing import Any, Literal

from pydantic import Field, computed_field

from mahjong_engine.game import Level
from mahjong_protocol.message import Message
from mahjong_protocol.runs import Result, remark_on

CODE_LENGTH = 6
CODE_LETTERS = "BCDFGHJKMNPQRSTVWXZ"  # No vowels, so no words; and none that passes for a digit.


def room_code(typed: str) -> str | None:
    """The code that was meant, whatever the case, spaces and dashes."""
    code = "".join(filter(str.isalnum, typed)).upper()
    return code if len(code) == CODE_LENGTH and set(code) <= set(CODE_LETTERS) else None


class OpenRoom(Message):
    game: str
    public: bool = False
    options: dict[str, Any] = Field({}, description="Those left out take their defaults.")


class SetOptions(Message):
    options: dict[str, Any] = Field(description="Those left out stay as they are.")


class MoveSeat(Message):
    name: str
    seat: int = Field(ge=0, le=3)


class SetReady(Message):
    ready: bool = True


class AddBot(Message):
    level: Level
    seat: int | None = Field(None, ge=0, le=3, description="By default, the first that is free.")


class Member(Message):
    name: str
    bot: bool = False
    level: str | None = Field(None, description="For a bot that the server plays.")
    seat: int | None = Field(None, description="At a table: from 0, in turn order.")
    ready: bool
    away: bool
    wins: int
    points: int = Field(description="One for each rival beaten in this room.")


class Contestant(Message):
    name: str
    bot: bool = False
    run_id: str | None
    result: Result | None
    place: int | None
    rating: int | None
    rating_change: int | None
    has_left: bool = Field(False, description="Whether they left the room during the round.")

    @computed_field  # type: ignore[prop-decorator]
    @property
    def remark(self) -> str | None:
        """Why their run earns no honour, once it has ended without one."""
        if self.result is None:
            return None
        if self.has_left and self.result.ended == "expired":
            return "Left"
        return remark_on(self.result.ended, self.result.status)


class Round(Message):
    number: int
    starts_at: datetime
    last_call: datetime | None = Field(description="When stragglers are stopped, once it is set.")
    ends_by: datetime | None
    players: list[Contestant] = Field(description="Those who have finished come first, in order.")
    interruption: str | None = Field(
        None, description="A sentence for players, if an outage left the race unrated."
    )

    @computed_field  # type: ignore[prop-decorator]
    @property
    def note(self) -> str | None:
        """Why a race between people was not rated."""
        if self.interruption:
            return self.interruption
        people = [player for player in self.players if not player.bot]
        if len(people) < 2 or not all(player.place and player.remark for player in people):
            return None
        if any(player.rating is not None for player in people):
            return None
        return "Not rated: no person played it out."


class Room(Message):
    code: str
    game: str
    public: bool
    capacity: int
    host: str | None
    phase: Literal["lobby", "countdown", "playing"]
    members: list[Member]
    round: Round | None = Field(description="The one in play, or else the last.")
    options: dict[str, Any] = Field({}, description="The value of each option that the game has.")


class RoomSummary(Message):
    code: str
    game: str
    public: bool
    capacity: int
    host: str
    host_is_bot: bool = False
    members: int
    playing: bool
