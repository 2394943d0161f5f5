"""A position in one hand."""

from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple, TypeAlias

from mahjong_engine.game import Seat
from mahjong_engine.table.groups import Group
from mahjong_engine.table.options import Options
from mahjong_engine.table.ruleset import HandScore, HeldTiles, TileSource, WinningTile
from mahjong_engine.tiles import Tile

Phase: TypeAlias = Literal["turn", "claims", "robbing", "over"]
EventKind: TypeAlias = Literal[
    "bonus", "gold", "discard", "chow", "pung", "kong", "concealed-kong", "win", "drawn"
]

NO_ANSWERS = (None, None, None, None)


class SeatTiles(NamedTuple):
    hand: tuple[Tile, ...] = ()
    """The concealed tiles in order, the one just drawn among them."""
    melds: tuple[Group, ...] = ()
    bonus: tuple[Tile, ...] = ()
    discards: tuple[Tile, ...] = ()
    """Those that nobody took."""


class Event(NamedTuple):
    """Something that the whole table saw."""

    kind: EventKind
    seat: Seat | None
    tiles: tuple[Tile, ...] = ()


class SeatTile(NamedTuple):
    seat: Seat
    tile: Tile


class Win(NamedTuple):
    winner: Seat
    discarder: Seat | None
    finish: WinningTile
    worth: HandScore
    payments: tuple[int, ...]


@dataclass(frozen=True, slots=True, kw_only=True)
class TableState:
    """Everything about a hand, secrets included. Only a view of it may leave the server."""

    options: Options = field(hash=False)
    hand_number: int
    dealer: Seat
    round_wind: int
    streak: int
    opening_scores: tuple[int, ...]
    wall: tuple[Tile, ...]
    players: tuple[SeatTiles, ...]
    turn: Seat
    """Who is to discard, or whose tile is on offer, or who won."""
    phase: Phase = "turn"
    prompt: int = 1
    """It goes up when the table sees the hand move on, and never for a hidden answer."""
    gold: Tile | None = None
    drawn: Tile | None = None
    """None after a chow or a pung."""
    drawn_from: TileSource = "wall"
    offer: Tile | None = None
    """The tile open to claims. It lies in its owner's discards, or kong."""
    answers: tuple[str | None, ...] = NO_ANSWERS
    has_been_open_long_enough: bool = False
    last_discard: SeatTile | None = None
    discards_made: int = 0
    events: tuple[Event, ...] = ()
    win: Win | None = None

    @property
    def is_over(self) -> bool:
        return self.phase == "over"

    @property
    def payments(self) -> tuple[int, ...]:
        return self.win.payments if self.win else (0, 0, 0, 0)

    @property
    def scores(self) -> tuple[int, ...]:
        """The running scores, with this hand's payments once it is over."""
        return tuple(map(sum, zip(self.opening_scores, self.payments, strict=True)))

    def wind_of(self, seat: Seat) -> int:
        return (seat - self.dealer) % 4

    def holding(self, seat: Seat) -> HeldTiles:
        hand, melds, bonus, _ = self.players[seat]
        wind = self.wind_of(seat)
        return HeldTiles(hand, melds, bonus, self.gold, wind, self.round_wind, self.options)

    def with_player(self, seat: Seat, player: SeatTiles, *events: Event) -> "TableState":
        players = (*self.players[:seat], player, *self.players[seat + 1 :])
        return replace(self, players=players, events=self.events + events)


def seats_from(first: Seat) -> list[Seat]:
    """All four, in turn order."""
    return [(first + step) % 4 for step in range(4)]
