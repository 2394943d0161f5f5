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

_LINES = FRect(TRAY.left + 36, TRAY.top + 196, 332, 246)
_PAYMENTS = FRect(TRAY.right - 360, _LINES.top, 324, _LINES.height)
_GROUP_GAP = 10
_THREE_GOLDS = "Three Golds"


def draw_hand_ending(canvas: Canvas, view: TableView, sitters: Sequence[SeatedPlayer]) -> None:
    result = view["result"]
    assert result
    if result["winner"] is None:
        _draw_heading(canvas, "A drawn hand", "The wall ran out, and nobody pays.", top=84)
        _draw_payments(canvas, view, result, sitters, _PAYMENTS.move(-186, -10))
        return
    winner = sitters[result["winner"]]
    # It needs no sets, so the tiles alone would not say why the hand is over.
    has_golds = any(line["label"] == _THREE_GOLDS for line in result["lines"])
    heading = f"{_wins(winner)} with {_THREE_GOLDS}" if has_golds else _wins(winner)
    _draw_heading(canvas, heading, _how_it_was_won(view, result, sitters))
    _draw_groups(canvas, view, result)
    _draw_lines(canvas, result)
    _draw_payments(canvas, view, result, sitters, _PAYMENTS)


def draw_game_ending(
    canvas: Canvas, view: TableView, sitters: Sequence[SeatedPlayer], is_abandoned: bool
) -> None:
    scores = [seat["score"] for seat in view["seats"]]
    merits = [(not sitter.has_left, score) for sitter, score in zip(sitters, scores, strict=True)]
    leaders = [seat for seat, merit in enumerate(merits) if merit == max(merits)]
    heading = f"{_wins(sitters[leaders[0]])} the game"
    if is_abandoned or len(leaders) > 1:
        heading = "The game was abandoned" if is_abandoned else "The game is tied"
    _draw_heading(canvas, heading, _why_abandoned(sitters) if is_abandoned else "Final scores", 72)
    for index, seat in enumerate(sorted(range(len(scores)), key=merits.__getitem__, reverse=True)):
        row = FRect(TRAY.centerx - 240, TRAY.top + 160 + 64 * index, 480, 56)
        is_own = sitters[seat].is_viewer
        fill = theme.tint(theme.GOLD, 36) if is_own else (255, 255, 255, 10)
        canvas.box(row, fill, theme.tint(theme.GOLD, 110) if is_own else theme.CLEAR, 12)
        y, score, sitter = row.centery, scores[seat], sitters[seat]
        if not is_abandoned:  # Such a game has no places.
            place = 1 + sum(other > merits[seat] for other in merits)
            draw_rank(canvas, place, row.left + 34, y, may_win_medal=not sitter.has_left)
        left = row.left + (22 if is_abandoned else 66)
        draw_name(canvas, sitter.name, sitter.is_bot, (left, y), 290, 20)
        at = (row.right - 22, y)
        canvas.text(signed(score), at, 24, colour_of(score), Style.FIGURES, "right")


def _why_abandoned(sitters: Sequence[SeatedPlayer]) -> str:
    is_seated = any(sitter.is_viewer for sitter in sitters)
    cause = "It was left unfinished for too long" if is_seated else "Its players stopped playing"
    return f"{cause}. These scores are final."


def _wins(sitter: SeatedPlayer) -> str:
    return "You win" if sitter.is_viewer else f"{sitter.name} wins"


def _how_it_was_won(view: TableView, result: ResultView, sitters: Sequence[SeatedPlayer]) -> str:
    if result["discarder"] is None:
        if not any(seat["discards"] or seat["melds"] for seat in view["seats"]):
            return "At the deal"
        return "On a kong’s replacement" if result["source"] == "kong" else "Self-drawn"
    giver = sitters[result["discarder"]]
    whose = "your" if giver.is_viewer else f"{giver.name}’s"
    return f"Robbing {whose} kong" if result["source"] == "robbed" else f"On {whose} discard"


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


def _draw_lines(canvas: Canvas, result: ResultView) -> None:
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
    unit = result["unit"].removesuffix("s") if result["total"] == 1 else result["unit"]
    canvas.text(f"{result['total']} {unit}", (right, y + 27), 22, theme.GOLD, Style.BOLD, "right")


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
