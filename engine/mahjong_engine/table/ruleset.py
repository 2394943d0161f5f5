"""What a rule set gives the table, and what it is told of a hand that may have won."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, TypeAlias

from mahjong_engine.game import Seat
from mahjong_engine.table.groups import Group, Reading
from mahjong_engine.table.options import Option, Options, Preset
from mahjong_engine.tiles import Tile

SEATS = range(4)
WINDS = ("East", "South", "West", "North")

TileSource: TypeAlias = Literal["wall", "kong", "discard", "robbed"]
"""Where a tile came from. `kong` is a kong's replacement; a bonus tile's is `wall`."""


class HeldTiles(NamedTuple):
    """A seat's tiles, and all else that their worth depends on."""

    hand: tuple[Tile, ...]
    melds: tuple[Group, ...]
    bonus: tuple[Tile, ...]
    gold: Tile | None
    seat_wind: int
    round_wind: int
    options: Options


class WinningTile(NamedTuple):
    """How the last tile of a hand arrived."""

    tile: Tile
    source: TileSource
    is_last_tile: bool = False
    is_opening: bool = False
    """The dealer's opening hand, or the dealer's first discard."""

    @property
    def is_self_drawn(self) -> bool:
        return self.source in ("wall", "kong")


class ScoreLine(NamedTuple):
    label: str
    value: int


class HandScore(NamedTuple):
    groups: Reading
    lines: tuple[ScoreLine, ...]

    @property
    def total(self) -> int:
        return sum(line.value for line in self.lines)


class TargetHand(NamedTuple):
    """A kind of hand that a bot may play for."""

    faces: frozenset[Tile] | None = None
    """The only faces that it uses, if it cannot use them all."""
    pungs_only: bool = False
    pung_of: Tile | None = None
    stays_concealed: bool = False
    handicap: float = 0
    """How much harder it is than its distance says, in tiles."""


class Threat(NamedTuple):
    """A hand that a seat's face-up tiles point to."""

    cost: int
    """What the seat that completes it would pay."""
    likelihood: float
    """That the seat is playing for it."""
    faces: frozenset[Tile] | None = None
    """The only faces that it uses, if it cannot use them all."""
    pungs_only: bool = False


class ReferenceSection(NamedTuple):
    heading: str
    lines: tuple[str, ...]


class Example(NamedTuple):
    """Tiles that illustrate a section of the reference."""

    caption: str
    groups: tuple[tuple[Tile, ...], ...]
    gold: Tile | None = None

    @classmethod
    def of(cls, caption: str, tiles: str, gold: Tile | None = None) -> "Example":
        """
        >>> Example.of("A chow and a pair", "123m 55z").groups
        (('1m', '2m', '3m'), ('5z', '5z'))
        """
        runs = (re.findall(r"(\d+)(\D)", group) for group in tiles.split())
        groups = (tuple(rank + suit for ranks, suit in run for rank in ranks) for run in runs)
        return cls(caption, tuple(groups), gold)


CLAIM_EXAMPLES = (
    Example.of("Two of a run, and a discard that makes the chow", "46p 5p"),
    Example.of("A pair, and the discard that makes the pung", "88s 8s"),
    Example.of("Three alike, and the discard that makes the kong", "333m 3m"),
)


@dataclass(frozen=True, slots=True, kw_only=True, eq=False)
class RuleSet:
    name: str
    title: str
    tiles: tuple[Tile, ...]
    bonus_faces: frozenset[Tile]
    sets: int
    """In a winning hand, beside the pair."""
    unit: str
    """What its scoring lines count."""
    options: tuple[Option, ...]
    reference: tuple[ReferenceSection, ...]
    examples: Mapping[str, tuple[Example, ...]]
    """By the heading of their section."""
    worth: Callable[[HeldTiles, WinningTile], HandScore | None]
    """The score of a hand that holds its last tile, or None if it does not win."""
    debts: Callable[[int, Sequence[Seat], Seat | None], Mapping[Seat, int]]
    """Who pays what, from the total, the losers and the discarder."""
    explain_debts: Callable[[int, bool], tuple[str, ...]]
    """The same in sentences, from the total and whether the win was self-drawn."""
    presets: tuple[Preset, ...] = ()
    preset_notes: Mapping[str, str] = field(default_factory=dict)
    """What each preset is like, by its key."""
    later_options: tuple[Option, ...] = ()
    """Those that the first release lacks. A setup leaves out their defaults, so it can read it."""
    has_gold: bool = False
    wins_at_once: Callable[[Sequence[Tile], Tile | None], bool] = lambda hand, gold: False
    irregular_waits: Callable[[Sequence[Tile], Tile | None], Iterable[Tile]] = lambda hand, gold: ()
    """The faces that might win for this hand other than by making it sets and a pair."""
    kongs_can_be_robbed: bool = False
    open_ms: int | None = None
    """How long a tile stays open to claims at least. With None, every seat answers instead."""
    aims: Callable[[HeldTiles], Sequence[TargetHand]] = lambda holding: (TargetHand(),)
    """The kinds of hand that would be allowed to win from here."""
    threats: Callable[[HeldTiles], Iterable[Threat]] = lambda shown: ()
    """What a seat may be playing for, if its face-up tiles point to a big hand."""
