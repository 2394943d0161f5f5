"""Draws the scores at the end of a hand or a game, in place of the discards."""

import math
from collections.abc import Sequence

from pygame import FRect

from mahjong_art.formatting import signed
from mahjong_client.games.table.areas import MEDIUM, TRAY, tile_area
from mahjong_client.games.table.gold_tiles import draw_tile
from mahjong_client.games.table.nameplates import SeatedPlayer, colour_of
from mahjong_client.render import theme
from mahjong_client.render.canvas import Canvas
from mahjong_client.render.text import Style
from mahjong_client.ui.leaderboard_rows import draw_rank
from mahjong_client.ui.player_rows import draw_name
from mahjong_engine.table import TableView
from mahjong_engine.table.view_types import GroupView, ResultView
from mahjong_engine.tiles import Tile
from mahjong_protocol.table_words import ending_of, game_ending_of

_LINES = FRect(TRAY.left + 36, TRAY.top + 196, 332, 246)
_PAYMENTS = FRect(TRAY.right - 360, _LINES.top, 324, _LINES.height)
_GROUP_GAP = 10


def draw_hand_ending(canvas: Canvas, view: TableView, sitters: Sequence[SeatedPlayer]) -> None:
    result, ending = view["result"], ending_of(view, *_names_and_viewer(sitters))
    assert result
    assert ending
    if result["winner"] is None:
        _draw_heading(canvas, ending.heading, ending.detail, top=84)
        _draw_payments(canvas, view, result, sitters, _PAYMENTS.move(-186, -10))
        return
    _draw_heading(canvas, ending.heading, ending.detail)
    _draw_groups(canvas, view, result)
    _draw_lines(canvas, result, ending.total)
    _draw_payments(canvas, view, result, sitters, _PAYMENTS)
    for number, step in enumerate(ending.steps):
        at = _PAYMENTS.left, _PAYMENTS.top + 206 + 22 * number
        canvas.text(step, at, 14, theme.GOLD, fit=_PAYMENTS.width + 24)


def draw_game_ending(
    canvas: Canvas, view: TableView, sitters: Sequence[SeatedPlayer], is_abandoned: bool
) -> None:
    have_left = [sitter.has_left for sitter in sitters]
    ending = game_ending_of(view, *_names_and_viewer(sitters), have_left, is_abandoned)
    _draw_heading(canvas, ending.heading, ending.detail, 72)
    for index, seat in enumerate(ending.order):
        row = FRect(TRAY.centerx - 240, TRAY.top + 160 + 64 * index, 480, 56)
        is_own = sitters[seat].is_viewer
        fill = theme.tint(theme.GOLD, 36) if is_own else (255, 255, 255, 10)
        canvas.box(row, fill, theme.tint(theme.GOLD, 110) if is_own else theme.CLEAR, 12)
        y, score, sitter = row.centery, view["seats"][seat]["score"], sitters[seat]
        if ending.places:
            place = ending.places[seat]
            draw_rank(canvas, place, row.left + 34, y, may_win_medal=not sitter.has_left)
        left = row.left + (66 if ending.places else 22)
        draw_name(canvas, sitter.name, sitter.is_bot, (left, y), 290, 20)
        at = (row.right - 22, y)
        canvas.text(signed(score), at, 24, colour_of(score), Style.FIGURES, "right")


def _names_and_viewer(sitters: Sequence[SeatedPlayer]) -> tuple[list[str], int | None]:
    viewer = next((seat for seat, sitter in enumerate(sitters) if sitter.is_viewer), None)
    return [sitter.name for sitter in sitters], viewer


def _draw_heading(canvas: Canvas, heading: str, note: str, top: float = 46) -> None:
    x, y, fit = TRAY.centerx, TRAY.top + top, TRAY.width - 48
    canvas.text(heading, (x, y), 36, theme.GOLD, Style.DISPLAY, "centre", fit)
    canvas.text(note, (x, y + 38), 17, theme.MUTED, align="centre", fit=fit)


def _draw_groups(canvas: Canvas, view: TableView, result: ResultView) -> None:
    """With a ring round the tile that won."""
    groups = [part for group in result["groups"] for part in _golds_apart(group, view["gold"])]
    groups.sort(key=lambda group: group["kind"] == "pair")
    count, gaps = sum(len(group["tiles"]) for group in groups), _GROUP_GAP * (len(groups) - 1)
    pitch = min(MEDIUM + 1, (TRAY.width - 32 - gaps) // count)
    x, y = TRAY.centerx - ((count - 1) * pitch + gaps) / 2, TRAY.top + 138
    winning = None
    for group in groups:
        for tile in group["tiles"]:
            draw_tile(canvas, tile, (x, y), pitch - 1, view["gold"])
            if tile == result["tile"] and group["concealed"] and group["kind"] != "kong":
                winning = tile_area((x, y), pitch - 1, 3)
            x += pitch
        x += _GROUP_GAP
    if winning:
        canvas.ring(winning, theme.FLAME, 8, 3)


def _golds_apart(group: GroupView, gold: Tile | None) -> list[GroupView]:
    if group["kind"] != "loose" or gold not in group["tiles"]:
        return [group]
    golds = [tile for tile in group["tiles"] if tile == gold]
    others = [tile for tile in group["tiles"] if tile != gold]
    return [{**group, "tiles": tiles} for tiles in (golds, others) if tiles]


def _draw_lines(canvas: Canvas, result: ResultView, total: str) -> None:
    left, right, lines = _LINES.left, _LINES.right, result["lines"]
    canvas.caption("The score", (left, _LINES.top))
    pitch = min(30, (_LINES.height - 58) / max(1, len(lines)))
    size = min(17, math.floor(pitch * 0.85))
    y = _LINES.top + 16
    for line in lines:
        at = y + pitch / 2
        canvas.text(line["label"], (left, at), size, fit=_LINES.width - 44)
        value = str(line["value"]).replace("-", "−")
        canvas.text(value, (right, at), size, style=Style.FIGURES, align="right")
        y += pitch
    canvas.rule(left, right, y + 5)
    canvas.text("Total", (left, y + 27), 20, style=Style.BOLD)
    canvas.text(total, (right, y + 27), 22, theme.GOLD, Style.BOLD, "right")


def _draw_payments(
    canvas: Canvas,
    view: TableView,
    result: ResultView,
    sitters: Sequence[SeatedPlayer],
    area: FRect,
) -> None:
    paid_x = area.right - 76
    canvas.caption("Player", area.topleft)
    canvas.caption("This hand", (paid_x, area.top), "right")
    canvas.caption("Score", area.topright, "right")
    for seat, (sitter, paid) in enumerate(zip(sitters, result["payments"], strict=True)):
        y, score = area.top + 36 + 42 * seat, view["seats"][seat]["score"]
        if sitter.is_viewer:
            row = FRect(area.left - 12, y - 18, area.width + 24, 36)
            canvas.box(row, theme.tint(theme.GOLD, 36), theme.tint(theme.GOLD, 110), 10)
        draw_name(canvas, sitter.name, sitter.is_bot, (area.left, y), 186, 17)
        canvas.text(signed(paid), (paid_x, y), 17, colour_of(paid), Style.FIGURES, "right")
        canvas.text(signed(score), (area.right, y), 17, style=Style.FIGURES, align="right")
