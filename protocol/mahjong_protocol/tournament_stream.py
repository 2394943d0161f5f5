"""The messages of a tournament's socket. Its hello, heartbeats and “go” are a room's."""

from datetime import datetime
from typing import Annotated, Any, Literal

from pydantic import Field, TypeAdapter

from mahjong_protocol.message import Message
from mahjong_protocol.room_stream import RaceStart
from mahjong_protocol.tournaments import Entrant, Tournament

LEADERS_SENT = 20
BOARDS_SENT = 8


class TournamentUpdate(Message):
    type: Literal["tournament"] = "tournament"
    now: datetime
    tournament: Tournament


class StandingsUpdate(Message):
    """The top of the standings, and the viewer's own row."""

    type: Literal["standings"] = "standings"
    leaders: list[Entrant]
    you: Entrant | None
    advice: str | None = Field(description="What the viewer should know or do now.")


class Racer(Message):
    place: int
    name: str
    state: Literal["racing", "finished", "out"]
    figure: str = Field(description="What they have left, their result, or why they have none.")
    remaining: int
    view: dict[str, Any]


class RaceUpdate(Message):
    """The front of the round in play, and the viewer's own place in it."""

    type: Literal["race"] = "race"
    round: int
    racers: int
    finished: int
    leaders: list[Racer]
    you: Racer | None


FromTournament = TournamentUpdate | StandingsUpdate | RaceStart | RaceUpdate
FROM_TOURNAMENT: TypeAdapter[FromTournament] = TypeAdapter(
    Annotated[FromTournament, Field(discriminator="type")]
)
