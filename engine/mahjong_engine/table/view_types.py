"""The JSON that shows a table."""

from typing import NotRequired, TypedDict

from mahjong_engine.game import Seat
from mahjong_engine.table.groups import GroupKind
from mahjong_engine.table.options import Value
from mahjong_engine.table.ruleset import TileSource
from mahjong_engine.table.state import EventKind, Phase
from mahjong_engine.tiles import Tile


class GroupView(TypedDict):
    kind: GroupKind
    tiles: list[Tile]
    """Empty for a kong that lies face down."""
    concealed: bool


class MeldView(GroupView):
    fed_by: Seat | None
    """Whose discard it took. None for a concealed kong."""
    fed_tile: Tile | None


class SeatAndTileView(TypedDict):
    seat: Seat
    tile: Tile


class SeatView(TypedDict):
    wind: str
    score: int
    count: int
    """Of concealed tiles."""
    hand: list[Tile] | None
    """None until the hand is over."""
    melds: list[MeldView]
    bonus: list[Tile]
    discards: list[Tile]


class OwnView(TypedDict):
    seat: Seat
    hand: list[Tile]
    """In order, the tile just drawn among them."""
    drawn: Tile | None
    melds: list[MeldView]
    """With the faces of concealed kongs."""
    moves: list[str]
    answer: str | None
    """To the tile on offer, once it is given."""


class EventView(TypedDict):
    number: int
    """From 1 in each hand."""
    kind: EventKind
    seat: Seat | None
    tiles: list[Tile]


class ScoreLineView(TypedDict):
    label: str
    value: int


class ResultView(TypedDict):
    winner: Seat | None
    """None for a drawn hand, which has no tile, groups or lines."""
    discarder: Seat | None
    tile: Tile | None
    source: TileSource | None
    groups: list[GroupView]
    lines: list[ScoreLineView]
    """Their values add up to the total."""
    total: int
    unit: str
    payments: list[int]
    ends_game: bool


class TableView(TypedDict):
    game: str
    options: dict[str, Value]
    hand_number: int
    round_wind: str
    dealer: Seat
    streak: int
    phase: Phase
    prompt: int
    turn: Seat
    wall: int
    gold: Tile | None
    offer: SeatAndTileView | None
    """The discard, or the fourth tile of a kong, that is open to claims."""
    last_discard: SeatAndTileView | None
    """The last of that seat's discards. None once it has been taken."""
    timer_ms: int | None
    seats: list[SeatView]
    events: list[EventView]
    result: ResultView | None
    you: NotRequired[OwnView]
    """All that is private. A spectator has none."""


class Wait(TypedDict):
    tile: Tile
    unseen: int
    """The copies that this seat cannot see."""
    wins_on_discard: bool
    wins_self_drawn: bool
    """Both are false for a tile that completes the hand but leaves it under the minimum."""
