"""Marks over a table: who fed each meld, tiles to notice in the hand, and emotes."""

from collections import Counter
from collections.abc import Iterable, Iterator

from pygame import FRect

from mahjong_client.games.table.animation import TableAnimation
from mahjong_client.games.table.areas import NAMEPLATES, TableSide, side_of, tile_area
from mahjong_client.games.table.tile_positions import TileKey
from mahjong_client.render import theme
from mahjong_client.render.canvas import Canvas
from mahjong_client.render.text import Style
from mahjong_engine.game import Seat
from mahjong_engine.table import TableView
from mahjong_protocol.table_aids import ShownEmote

_BUBBLES = {
    TableSide.NEAR: (NAMEPLATES[TableSide.NEAR].right + 8, NAMEPLATES[TableSide.NEAR].top + 2),
    TableSide.RIGHT: (NAMEPLATES[TableSide.RIGHT].left, NAMEPLATES[TableSide.RIGHT].bottom + 2),
    TableSide.FAR: (NAMEPLATES[TableSide.FAR].right + 8, NAMEPLATES[TableSide.FAR].top + 2),
    TableSide.LEFT: (NAMEPLATES[TableSide.LEFT].left, NAMEPLATES[TableSide.LEFT].bottom + 2),
}


def fed_tiles(view: TableView) -> Iterator[tuple[TileKey, Seat]]:
    """Each tile that a meld took from the discards, and the seat that threw it."""
    for seat, public in enumerate(view["seats"]):
        copies: Counter[str] = Counter()
        for meld in public["melds"]:
            if (feeder := meld.get("fed_by")) is not None and (tile := meld["fed_tile"]):
                yield (side_of(view, seat), "meld", tile, copies[tile]), feeder
            copies.update(meld["tiles"])


def draw_feeders(canvas: Canvas, animation: TableAnimation, now: int) -> None:
    """The feeder's wind, as on their nameplate, at the foot of the tile."""
    for name, feeder in fed_tiles(animation.view):
        area = tile_area(animation.place(name, now), animation.placed_tiles[name].width)
        at, wind = (area.right - 8, area.bottom - 7), animation.view["seats"][feeder]["wind"]
        canvas.dot(at, 9, theme.FELT_CENTRE)
        canvas.text(wind[0], at, 12, theme.IVORY, Style.BOLD, "centre")


def underline(
    canvas: Canvas, animation: TableAnimation, names: Iterable[TileKey], now: int
) -> None:
    for name in names:
        area = tile_area(animation.place(name, now), animation.placed_tiles[name].width)
        bar = FRect(area.left + 3, area.bottom, area.width - 6, 7)
        canvas.box(bar, theme.tint(theme.JADE), theme.CLEAR, 3)


def draw_emotes(canvas: Canvas, view: TableView, emotes: Iterable[ShownEmote]) -> None:
    for emote in emotes:
        width = canvas.width_of(emote.text, 18, Style.BOLD) + 32
        bubble = FRect(_BUBBLES[side_of(view, emote.seat)], (width, 38))
        canvas.box(bubble, theme.tint(theme.IVORY), theme.tint(theme.GOLD), 19, 2)
        canvas.text(emote.text, bubble.center, 18, theme.INK, Style.BOLD, "centre")
