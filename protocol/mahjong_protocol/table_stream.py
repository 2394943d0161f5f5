"""The messages of a table's socket, grouped by who sends them."""

from datetime import datetime
from typing import Annotated, Literal, TypeAlias

from pydantic import Field, StrictInt, TypeAdapter

from mahjong_protocol.message import Message
from mahjong_protocol.table_aids import Switches
from mahjong_protocol.tables import Table

DeclineCode: TypeAlias = Literal[
    "malformed",
    "illegal",
    "conflict",
    "wrong_hand",
    "wrong_prompt",
    "not_seated",
    "cannot_hand_over",
    "too_many",
]

# From the client, after a room's hello


class _HandMessage(Message):
    hand: str = Field(max_length=64)


class Play(_HandMessage):
    type: Literal["move"] = "move"
    prompt: StrictInt
    move: str


class Ready(_HandMessage):
    """The player has read this hand's score."""

    type: Literal["ready"] = "ready"


class HandSeatToBot(_HandMessage):
    """Let a bot stand in for an absent player."""

    type: Literal["hand_over"] = "hand_over"
    seat: StrictInt


class TakeSeatBack(_HandMessage):
    type: Literal["take_back"] = "take_back"


class SetSwitches(_HandMessage, Switches):
    """Set all of the player's switches, for the rest of the game."""

    type: Literal["switches"] = "switches"


class SendEmote(_HandMessage):
    type: Literal["emote"] = "emote"
    emote: str = Field(max_length=64)


ToTable = Play | Ready | HandSeatToBot | TakeSeatBack | SetSwitches | SendEmote
TO_TABLE: TypeAdapter[ToTable] = TypeAdapter(Annotated[ToTable, Field(discriminator="type")])


# From the server


class TableUpdate(Message):
    """All that this viewer may see. It is sent only when that changes."""

    type: Literal["table"] = "table"
    number: int = Field(description="From 1 on each socket.")
    now: datetime
    table: Table | None = Field(description="Null until the room's first hand is dealt.")


class Accepted(Message):
    """The request is on disk. Each is answered once, in order, by this or by `Declined`."""

    type: Literal["ack"] = "ack"
    hand: str
    prompt: int | None


class Declined(Message):
    type: Literal["rejected"] = "rejected"
    hand: str | None
    prompt: int | None
    code: str
    message: str


FromTable = TableUpdate | Accepted | Declined
FROM_TABLE: TypeAdapter[FromTable] = TypeAdapter(Annotated[FromTable, Field(discriminator="type")])
