"""Works out where every tile of a table's view is drawn."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal, NamedTuple, TypeAlias

from pygame import FRect

from mahjong_client.games.table.areas import (
    ACTIONS,
    DISCARD_AREAS,
    LARGE,
    MEDIUM,
    NAMEPLATES,
    RACKS,
    SMALL,
    TableSide,
    side_of,
)
from mahjong_client.render.canvas import PAGE, Point
from mahjong_engine.table import TableView
from mahjong_engine.table.groups import without
from mahjong_engine.table.view_types import GroupView
from mahjong_engine.tiles import Tile

Part: TypeAlias = Literal["hand", "drawn", "meld", "bonus", "discard"]
Face: TypeAlias = Tile | None
"""`None` lies face down."""

_SIDEWAYS = 22
_SIDE_ROW, _ROW_HEIGHT = 5, 47


class PlacedTile(NamedTuple):
    side: TableSide
    part: Part
    tile: Face
    at: Point
    width: int
    angle: int = 0
    overlaps: bool = False


TileKey: TypeAlias = tuple[TableSide, Part, Face, int]
"""Identifies a tile from view to view: its side, part, face and copy number."""


@dataclass(frozen=True, eq=False)
class TileGroup:
    """A seat's rack, or its discards. One that a move leaves alone stays the same object."""

    placed_tiles: dict[TileKey, PlacedTile]
    is_discards: bool = False


def groups_of(view: TableView) -> list[TileGroup]:
    """In the order for painting."""
    return [
        group
        for seat, public in enumerate(view["seats"])
        for group in (
            _discards(side_of(view, seat), tuple(public["discards"])),
            _rack_of(view, seat),
        )
    ]


def tiles_in(groups: Iterable[TileGroup]) -> dict[TileKey, PlacedTile]:
    keyed: dict[TileKey, PlacedTile] = {}
    for group in groups:
        keyed |= group.placed_tiles
    return keyed


def _rack_of(view: TableView, seat: int) -> TileGroup:
    side, public = side_of(view, seat), view["seats"][seat]
    you = view.get("you") if side is TableSide.NEAR else None
    hand: Sequence[Face] = public["hand"] or [None] * public["count"]
    drawn = (you["drawn"],) if you and you["drawn"] else ()
    if you:
        # Golds stand apart from their suit, since they are not what their faces say.
        hand = sorted(without(you["hand"], drawn), key=lambda tile: tile != view["gold"])
    melds = tuple(tuple(_faces(meld)) for meld in (you["melds"] if you else public["melds"]))
    return _rack(side, tuple(hand), drawn, melds, tuple(public["bonus"]))


@lru_cache(maxsize=16)
def _discards(side: TableSide, discards: tuple[Tile, ...]) -> TileGroup:
    return TileGroup(
        _keyed(_in_rows(side, "discard", discards, DISCARD_AREAS[side], MEDIUM)), is_discards=True
    )


@lru_cache(maxsize=16)
def _rack(
    side: TableSide,
    hand: tuple[Face, ...],
    drawn: tuple[Face, ...],
    melds: tuple[tuple[Face, ...], ...],
    bonus: tuple[Tile, ...],
) -> TileGroup:
    bonus_row = _in_rows(side, "bonus", bonus, _bonus_area(side, bonus, None in hand), SMALL)
    if side in (TableSide.NEAR, TableSide.FAR):
        return TileGroup(_keyed([*bonus_row, *_horizontal_rack(side, hand, drawn, melds)]))
    return TileGroup(_keyed([*bonus_row, *_vertical_rack(side, hand, melds)]))


def _keyed(placed_tiles: Iterable[PlacedTile]) -> dict[TileKey, PlacedTile]:
    seen: dict[tuple[TableSide, Part, Face], int] = {}
    keyed = {}
    for placed in placed_tiles:
        kind = placed[:3]
        seen[kind] = copy = seen.get(kind, -1) + 1
        keyed[*kind, copy] = placed
    return keyed


def _faces(meld: GroupView) -> Sequence[Face]:
    """A concealed kong shows its middle two to those who may know it."""
    if not meld["concealed"]:
        return meld["tiles"]
    tile = meld["tiles"][0] if meld["tiles"] else None
    return [None, tile, tile, None]


def _bonus_area(side: TableSide, tiles: Sequence[Tile], is_hidden: bool) -> FRect:
    rack, plate = RACKS[side], NAMEPLATES[side]
    if side in (TableSide.NEAR, TableSide.FAR):
        right = ACTIONS.left - 10 if side is TableSide.NEAR else rack.right - 14
        width = min(right - plate.right - 8, len(tiles) * (SMALL + 1))
        left = plate.right + 8 if side is TableSide.NEAR else right - width
        return FRect(left, plate.top + 1, width, 45)
    height = 45 * (1 if len(tiles) <= 4 else 2)
    return FRect(_side_left(side, is_hidden), rack.bottom - 10 - height, 4 * (SMALL + 1), height)


def _side_left(side: TableSide, is_hidden: bool) -> float:
    """Where melds and bonus tiles begin. A hidden hand stands at the table's outer edge."""
    return RACKS[side].left + (60 if side is TableSide.LEFT and is_hidden else 16)


def _in_rows(
    side: TableSide, part: Part, tiles: Sequence[Tile], area: FRect, width: int
) -> Iterator[PlacedTile]:
    """Left to right and then down. Too many overlap, which leaves their indices showing."""
    height = width * 4 / 3 + 1
    rows = round(area.height / height)
    across = max(int(area.width // (width + 1)), math.ceil(len(tiles) / rows), 2)
    pitch = min(width + 1, (max(area.width, 2 * width + 2) - width - 1) / (across - 1))
    for index, tile in enumerate(tiles):
        row, column = divmod(index, across)
        at = area.left + (width + 1) / 2 + column * pitch, area.top + (row + 0.5) * height
        yield PlacedTile(side, part, tile, at, width, overlaps=column > 0 and pitch < width)


def _horizontal_rack(
    side: TableSide, hand: Sequence[Face], drawn: Sequence[Face], melds: Sequence[Sequence[Face]]
) -> Iterator[PlacedTile]:
    """One row. The near hand keeps a place for the draw, so that no tile shifts when it comes."""
    rack, is_near = RACKS[side], side is TableSide.NEAR
    width, meld_width = (LARGE, MEDIUM) if is_near else (SMALL, SMALL)
    row: list[tuple[Part, Face, float, int]] = []
    row += [("hand", tile, (i + 0.5) * (width + 1), width) for i, tile in enumerate(hand)]
    end: float = (len(hand) // 3 * 3 + 2) * (width + 1) + (16 if is_near else 0)
    row += [("drawn", tile, end - (width + 1) / 2, width) for tile in drawn]
    for number, meld in enumerate(melds):
        end += 8 if number else 20
        for tile in meld:
            row.append(("meld", tile, end + (meld_width + 1) / 2, meld_width))
            end += meld_width + 1
    squeeze = min(1, (rack.width - 24) / end)
    for part, tile, x, size in row:
        at = PAGE.centerx + (x - end / 2) * squeeze, rack.bottom - 8 - size * 2 / 3
        yield PlacedTile(side, part, tile, at, size)


def _vertical_rack(
    side: TableSide, hand: Sequence[Face], melds: Sequence[Sequence[Face]]
) -> Iterator[PlacedTile]:
    """A hidden hand stands in a column. One that is shown lies in rows, the right way up."""
    rack, top, left = RACKS[side], NAMEPLATES[side].bottom + 8, _side_left(side, None in hand)
    rows: list[tuple[Part, Sequence[Face]]] = []
    if None in hand:
        x, angle = (rack.left + 30, -90) if side is TableSide.LEFT else (rack.right - 30, 90)
        for index in range(len(hand)):
            yield PlacedTile(
                side, "hand", None, (x, top + 11 + (_SIDEWAYS + 0.7) * index), _SIDEWAYS, angle
            )
    else:
        rows += [("hand", hand[i : i + _SIDE_ROW]) for i in range(0, len(hand), _SIDE_ROW)]
    rows += [("meld", meld) for meld in melds]
    for number, (part, tiles) in enumerate(rows):
        y = top + 22 + number * _ROW_HEIGHT + (7 if part == "meld" and None not in hand else 0)
        for index, tile in enumerate(tiles):
            yield PlacedTile(side, part, tile, (left + (index + 0.5) * (SMALL + 1), y), SMALL)
