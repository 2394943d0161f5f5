"""What a room needs from whatever is played in it."""

from collections.abc import Mapping, Sequence
from enum import StrEnum
from typing import NamedTuple, Protocol

from sqlalchemy import ColumnElement

from mahjong_engine.game import Level
from mahjong_protocol.room_stream import RacerView, RaceStart
from mahjong_protocol.runs import Result
from mahjong_server.infra.storage.transaction import Transaction


class Interruption(StrEnum):
    """What an outage cost a round."""

    UNRATED = "unrated"
    UNPLACED = "unplaced"

    @property
    def explanation(self) -> str:
        if self is Interruption.UNRATED:
            return "The server was interrupted during this race, so it is not rated."
        return (
            "The server was interrupted and could not time the finish, "
            "so this race has no places and is not rated."
        )


class RoundRow(NamedTuple):
    id: int
    room_id: int
    number: int
    starts_at: int
    ends_by: int | None
    key_to_beat: int | None
    ended_at: int | None
    interruption: str | None
    rated: bool


class FinalPlace(NamedTuple):
    """What a player gains from a round that has ended."""

    player_id: int
    place: int
    points: int
    """A first place is a win only if it earns some."""
    rating: int | None
    rating_change: int | None


class ContestantRun(NamedTuple):
    """A contestant's run, and its result once it has one."""

    run_id: str
    result: Result | None


class RoundWatcher(Protocol):
    """Follows the boards of a round in play."""

    @property
    def boards(self) -> Mapping[str, RacerView]:
        """Each player's board, by name."""

    async def catch_up(self) -> bool:
        """Read the round's new moves. Returns whether any of them ended a run."""

    def go_message(self, player_id: int | None) -> RaceStart | None:
        """The message that hands a player their run, unless they have none or it has ended."""


class Contest(Protocol):
    """Starts and ends a room's rounds of one game: a race, or a game at a table."""

    fewest_players: int
    most_players: int
    countdown_ms: int
    has_seats: bool
    """If so, members sit in an order, and nobody loses their place while a round is in play."""
    bot_levels: Sequence[Level]

    def check_options(self, chosen: Mapping[str, object]) -> Mapping[str, object]:
        """Every option's value, with defaults for those left out. Raises `BadSetup`."""

    def prepare(self, rounds: int) -> None:
        """This many rounds are counting down. Start on whatever is slow, and do not wait for it."""

    async def begin(
        self, connection: Transaction, played: RoundRow, player_ids: Sequence[int]
    ) -> int | None:
        """Deal. Returns when the round must have ended, or `None` if it is not yet prepared."""

    async def abandon(
        self, connection: Transaction, played: RoundRow, player_id: int, now: int
    ) -> None:
        """Stop waiting for a player who has left the room."""

    def needs_review(self) -> ColumnElement[bool]:
        """Selects the rows of `rounds` that `review` may change."""

    async def review(
        self, connection: Transaction, played: RoundRow, now: int
    ) -> Sequence[FinalPlace] | None:
        """The players in finishing order, once the round is over. The room is locked."""

    async def runs_of(self, connection: Transaction, round_id: int) -> Mapping[int, ContestantRun]:
        """By player, with those who have finished first and in order."""

    def watch(self, round_id: int) -> RoundWatcher | None: ...
