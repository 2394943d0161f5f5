"""Draws a whole table with its title and scores, for playing, watching and replays."""

from collections.abc import Sequence
from typing import Literal, TypeAlias

from pygame import FRect

from mahjong_client.games.table.animation import TableAnimation
from mahjong_client.games.table.nameplates import SeatedPlayer
from mahjong_client.games.table.painter import paint_table
from mahjong_client.games.table.score_sheets import draw_game_ending, draw_hand_ending
from mahjong_client.games.table.tile_positions import TileKey
from mahjong_client.render import theme
from mahjong_client.render.canvas import Canvas
from mahjong_client.render.text import Style
from mahjong_engine.registry import TABLE_GAMES
from mahjong_engine.table import TableView
from mahjong_protocol.table_words import progress_of

Middle: TypeAlias = Literal["discards", "hand", "game", "abandoned"]
"""What lies between the racks: the discards, or how a hand or a game ended."""

FOOT = (640, 782)


def draw_title(canvas: Canvas, view: TableView, note: str, left: float = 34) -> None:
    canvas.text(TABLE_GAMES[view["game"]].title, (left, 42), 21, style=Style.DISPLAY, fit=216)
    canvas.text(progress_of(view), (left, 74), 16, theme.IVORY)
    canvas.text(note, (left, 99), 15, theme.MUTED, fit=210)


def draw_refusal(canvas: Canvas, why: str) -> None:
    """Draws an error in a coloured pill, to stand out from the usual notes at the foot."""
    pill = FRect(0, 0, min(1216, canvas.width_of(why, 16, Style.BOLD) + 40), 28)
    pill.center = FOOT
    canvas.box(pill, theme.tint(theme.CORAL), theme.CLEAR, 14)
    canvas.text(why, FOOT, 16, theme.INK, Style.BOLD, "centre", 1190)


def draw_tabletop(
    canvas: Canvas,
    animation: TableAnimation,
    sitters: Sequence[SeatedPlayer],
    middle: Middle,
    now: int,
    lifted: TileKey | None = None,
) -> None:
    view = animation.view
    paint_table(canvas, animation, sitters, now, lifted, is_covered=middle != "discards")
    if middle == "hand":
        draw_hand_ending(canvas, view, sitters)
    elif middle != "discards":
        draw_game_ending(canvas, view, sitters, is_abandoned=middle == "abandoned")
