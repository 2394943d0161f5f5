"""The messages of a room's socket. After the hello, only the server speaks."""

from datetime import datetime
from typing import Annotated, Any, Literal

from pydantic import Field, TypeAdapter

from mahjong_protocol.message import Message
from mahjong_protocol.rooms import Room
from mahjong_protocol.runs import Run


class RoomHello(Message):
    type: Literal["hello"] = "hello"
    token: str | None = None


class RoomNews(Message):
    type: Literal["room"] = "room"
    now: datetime
    room: Room


class Go(Message):
    """To a racer: their own run, whose deal did not exist a moment ago."""

    type: Literal["go"] = "go"
    run: Run


class Glimpse(Message):
    name: str
    seq: int
    remaining: int
    view: dict[str, Any]


class Progress(Message):
    """The players whose boards have changed since this socket last heard."""

    type: Literal["progress"] = "progress"
    round: int
    players: list[Glimpse]


FromRoom = RoomNews | Go | Progress
FROM_ROOM: TypeAdapter[FromRoom] = TypeAdapter(Annotated[FromRoom, Field(discriminator="type")])
