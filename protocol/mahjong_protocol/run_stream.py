"""The messages of a run's socket, grouped by who sends them."""

from enum import IntEnum
from typing import Annotated, Literal

from pydantic import Field, StrictInt, TypeAdapter

from mahjong_protocol.message import Message
from mahjong_protocol.runs import Result


class Close(IntEnum):
    TRY_AGAIN = 1013
    BAD_HELLO = 4401
    NOT_YOURS = 4403
    NOT_FOUND = 4404
    REPLACED = 4409
    TOO_FAST = 4429


# From the client


class Hello(Message):
    type: Literal["hello"] = "hello"
    token: str | None = None
    """Left out by a browser that is signed in."""


class Move(Message):
    type: Literal["move"] = "move"
    seq: StrictInt
    move: str


class Heartbeat(Message):
    """Says that the client is still there, and asks whether the server is. For any socket."""

    type: Literal["heartbeat"] = "heartbeat"


ToServer = Hello | Move | Heartbeat
TO_SERVER: TypeAdapter[ToServer] = TypeAdapter(Annotated[ToServer, Field(discriminator="type")])


# From the server


class Welcome(Message):
    type: Literal["welcome"] = "welcome"
    seq: int
    moves: list[str]
    elapsed_ms: int
    looking_ms: int | None = None


class ClockReading(Message):
    """The answer to a heartbeat: the run's clock, after the `heard` moves that have arrived."""

    type: Literal["heartbeat"] = "heartbeat"
    heard: int
    elapsed_ms: int
    looking_ms: int | None = None


class Ack(Message):
    type: Literal["ack"] = "ack"
    seq: int


class Rejected(Message):
    type: Literal["rejected"] = "rejected"
    seq: int | None
    code: str
    message: str


class Finished(Result):
    type: Literal["result"] = "result"


ToClient = Welcome | ClockReading | Ack | Rejected | Finished
TO_CLIENT: TypeAdapter[ToClient] = TypeAdapter(Annotated[ToClient, Field(discriminator="type")])
