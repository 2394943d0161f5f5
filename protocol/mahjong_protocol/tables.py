"""Four-player tables, and the record of the hands played at them."""

from datetime import datetime
from typing import TYPE_CHECKING, Any

from pydantic import Field

from mahjong_protocol.leaderboards import Page, Standing
from mahjong_protocol.message import Message
from mahjong_protocol.table_aids import Offer, ShownEmote, Suggestion, Switches, Waits
from mahjong_protocol.table_words import Ending, GameEnding

if TYPE_CHECKING:
    from mahjong_engine.table import TableView
else:  # It is taken as it comes, since a newer server may add to it.
    TableView = dict[str, Any]


class TableSeat(Message):
    name: str
    bot: bool
    level: str | None = Field(description="Of the bot that the server plays here, if it does.")
    stand_in: bool = Field(description="Whether that bot is playing for an absent person.")
    away: bool
    ready: bool = Field(description="For the next hand.")
    has_left: bool = Field(False, description="Whether they gave up the game. They then come last.")
    learner: bool = Field(False, description="Whether they are being shown suggested discards.")


class Table(Message):
    """A table as one viewer may see it."""

    round: int = Field(description="The room's round, which is one game of several hands.")
    hand: str = Field(description="This hand's id.")
    seat: int | None = Field(description="The viewer's own. Null for a spectator.")
    sitters: list[TableSeat] = Field(description="By seat.")
    view: TableView
    expires_at: datetime | None = Field(description="When the turn timer answers this prompt.")
    next_hand_at: datetime | None = Field(description="When it is dealt, whoever is not ready.")
    can_hand_over: list[int] = Field(description="The seats that the viewer may give to a bot.")
    is_over: bool = Field(description="Whether the whole game has ended.")
    is_abandoned: bool = Field(description="Whether it ended before its last hand did.")
    status: str = Field("", description="What the table is waiting for, in a sentence.")
    offers: list[Offer] = Field([], description="Empty if the server will answer for the viewer.")
    waits: Waits | None = Field(None, description="What completes the viewer's hand as it stands.")
    suggestion: Suggestion | None = Field(None, description="For a learner, on their turn.")
    switches: Switches | None = Field(None, description="The viewer's own. Null for a spectator.")
    emotes: list[ShownEmote] = Field([], description="Each seat's latest in this hand.")
    progress: str = Field("", description="Such as “Hand 1 of 4”.")
    ending: Ending | None = Field(None, description="Once the hand is over.")
    game_ending: GameEnding | None = Field(None, description="Once no hand is to follow.")


class TableStanding(Standing):
    """`score` is the sum of a player's payments, over the `played` hands that count."""

    wins: int


class TableStandings(Page[TableStanding]):
    pass


class HandPlayer(Message):
    name: str
    bot: bool


class HandPlayed(Message):
    id: str
    number: int = Field(description="Its place in its game.")
    ended_at: datetime
    players: list[HandPlayer] = Field(description="By seat.")
    seat: int
    winner: int | None = Field(description="A seat, or null for a drawn hand.")
    total: int = Field(description="What the winning hand scored, in the rule set's unit.")
    payment: int = Field(description="What this player won or lost.")
    counted: bool = Field(description="False for a bot, and for a hand dealt to a stand-in.")


class TableProfile(Message):
    name: str
    bot: bool
    rank: int | None
    points: int
    played: int
    wins: int
    hands: list[HandPlayed] = Field(description="The newest first.")
    next: str | None = Field(description="The `before` of the page of older hands.")
