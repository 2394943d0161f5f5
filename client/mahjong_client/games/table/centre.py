"""Draws the middle of the table: whose turn it is, the wall, the round and the timer."""

from collections.abc import Sequence

from pygame import FRect

from mahjong_client.games.table.areas import (
    CENTRE,
    LARGE,
    MEDIUM,
    SMALL,
    TRAY,
    WALL,
    TableSide,
    side_of,
)
from mahjong_client.games.table.gold_tiles import draw_tile
from mahjong_client.games.table.nameplates import SeatedPlayer
from mahjong_client.render import theme
from mahjong_client.render.canvas import Canvas
from mahjong_client.render.text import Style
from mahjong_engine.table import TableView
from mahjong_engine.table.moves import WIN

_LEFT, _RIGHT = TRAY.left + 72, TRAY.right - 72
_TOP, _BOTTOM = TRAY.top + 28, TRAY.bottom - 88
_FEW_TILES = 12
_HURRY_MS = 5_000
_LIGHTS = {
    TableSide.NEAR: FRect(CENTRE.centerx - 60, CENTRE.bottom - 11, 120, 6),
    TableSide.RIGHT: FRect(CENTRE.right - 11, CENTRE.centery - 50, 6, 100),
    TableSide.FAR: FRect(CENTRE.centerx - 60, CENTRE.top + 5, 120, 6),
    TableSide.LEFT: FRect(CENTRE.left + 5, CENTRE.centery - 50, 6, 100),
}


def draw_centre(canvas: Canvas, view: TableView, sitters: Sequence[SeatedPlayer]) -> None:
    """A light towards whoever's turn it is, round the tile that is open to claims."""
    canvas.card(CENTRE, (255, 255, 255, 12))
    turn = side_of(view, view["turn"])
    for side, light in _LIGHTS.items():
        is_lit = side is turn and view["phase"] != "over"
        canvas.box(light, theme.tint(theme.GOLD) if is_lit else theme.HAIRLINE, theme.CLEAR, 3)
    sitter = sitters[view["turn"]]
    x, y, fit = CENTRE.centerx, CENTRE.centery, CENTRE.width - 40
    name = "You" if sitter.is_viewer else sitter.name
    if offer := view["offer"]:
        canvas.text(name, (x, y - 62), 16, theme.IVORY, Style.BOLD, "centre", fit)
        canvas.tile(offer["tile"], (x, y), LARGE)
        action = "added to a pung" if view["phase"] == "robbing" else "discarded"
        canvas.text(action, (x, y + 61), 15, theme.MUTED, align="centre")
    elif view["phase"] == "over":
        canvas.text("Hand over", (x, y), 26, theme.MUTED, Style.DISPLAY, "centre")
    elif sitter.is_viewer:
        canvas.text("Your turn", (x, y - 12), 32, theme.GOLD, Style.DISPLAY, "centre")
        canvas.text(_advice(view["you"]["moves"]), (x, y + 24), 15, theme.MUTED, align="centre")
    else:
        canvas.text(name, (x, y - 12), 20, theme.IVORY, Style.BOLD, "centre", fit)
        canvas.text("to discard", (x, y + 17), 15, theme.MUTED, align="centre")


def _advice(moves: Sequence[str]) -> str:
    if WIN in moves:
        return "You can win"
    can_kong = any(move.startswith("kong") for move in moves)
    return "Make a kong, or discard" if can_kong else "Pick a tile to discard"


def draw_corners(canvas: Canvas, view: TableView) -> None:
    canvas.caption("Wall", (_LEFT, _TOP), "centre")
    colour = theme.CORAL if view["wall"] <= _FEW_TILES else theme.IVORY
    for layer in range(min(3, view["wall"])):
        canvas.tile(None, (WALL[0] - 4, WALL[1] - 4 * layer), SMALL)
    canvas.text(str(view["wall"]), (WALL[0] + 22, WALL[1] - 4), 30, colour, Style.FIGURES)
    if view["gold"]:
        canvas.text("GOLD · WILD", (_RIGHT, _TOP), 13, theme.GOLD, Style.BOLD, "centre")
        draw_tile(canvas, view["gold"], (_RIGHT, _TOP + 44), MEDIUM, view["gold"])
    canvas.caption("Round", (_LEFT, _BOTTOM), "centre")
    canvas.text(view["round_wind"], (_LEFT, _BOTTOM + 30), 26, style=Style.DISPLAY, align="centre")
    streak = f"Dealer’s streak: {view['streak']}" if view["streak"] else ""
    canvas.text(streak, (_LEFT, _BOTTOM + 60), 13, theme.GOLD, align="centre")


def draw_timer(canvas: Canvas, left_ms: int, whole_ms: int) -> None:
    colour = theme.CORAL if left_ms <= _HURRY_MS else theme.GOLD
    canvas.caption("Time", (_RIGHT, _BOTTOM), "centre")
    seconds = -(-left_ms // 1000)
    canvas.text(str(seconds), (_RIGHT, _BOTTOM + 31), 30, colour, Style.FIGURES, "centre")
    canvas.meter(FRect(_RIGHT - 44, _BOTTOM + 58, 88, 6), 1000 * seconds / whole_ms, colour)
