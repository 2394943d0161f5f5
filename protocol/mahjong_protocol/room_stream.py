"""The messages of a room's socket. After the hello, a client sends only heartbeats."""

from datetime import datetime
from typing import Annotated, Any, Literal

from pydantic import Field, TypeAdapter

from mahjong_protocol.message import Message
from mahjong_protocol.rooms import Room
from mahjong_protocol.runs import Run


class RoomHello(Message):
    type: Literal["hello"] = "hello"
    token: str | None = None
    anonymous: bool = False
    """Only watch, whoever the browser's cookie says is here."""


class ServerTime(Message):
    """The answer to a heartbeat, on a room's socket or a table's."""

    type: Literal["heartbeat"] = "heartbeat"
    now: datetime


class RoomUpdate(Message):
    type: Literal["room"] = "room"
    now: datetime
    room: Room


class RaceStart(Message):
    """Sent to each racer when the race starts, with their own run and its deal."""

    type: Literal["go"] = "go"
    run: Run


class RacerView(Message):
    """One racer's board, as an onlooker sees it."""

    name: str
    seq: int
    remaining: int
    view: dict[str, Any]


class Progress(Message):
    """The players whose boards have changed since the last such message on this socket."""

    type: Literal["progress"] = "progress"
    round: int
    players: list[RacerView]


FromRoom = RoomUpdate | RaceStart | Progress
FROM_ROOM: TypeAdapter[FromRoom] = TypeAdapter(Annotated[FromRoom, Field(discriminator="type")])
