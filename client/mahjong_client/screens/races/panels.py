"""Draws a race room's members, countdown, boards and results."""

import math
from collections.abc import Sequence
from typing import TypeVar

from pygame import FRect

from mahjong_art.formatting import counted
from mahjong_art.scorecards import SCORECARDS
from mahjong_client.api import LiveRoom, Room
from mahjong_client.games.game_view import GameView
from mahjong_client.render import theme
from mahjong_client.render.canvas import Canvas
from mahjong_client.render.qr_codes import draw_qr_code
from mahjong_client.render.text import Style
from mahjong_client.screens.shared.rivals import draw_racer, in_running_order
from mahjong_client.ui.controls import side_by_side
from mahjong_client.ui.leaderboard_rows import draw_rank
from mahjong_client.ui.player_rows import draw_name, draw_readiness
from mahjong_protocol.rooms import Member

Item = TypeVar("Item")

_ROWS, _ROW_HEIGHT = 10, 45
_MEMBER_ROWS = 9  # The tenth is the host's, for adding bots.
_BOARDS = 8
_RACE_RULES = "One fresh deck for all. The clock starts at “go”, and the lowest final time wins."


def page_count(room: Room) -> int:
    racers = len(room.round.players) if room.round else 0
    per_page = _BOARDS if room.phase == "playing" else _ROWS
    return max(1, math.ceil(len(room.members) / _MEMBER_ROWS), math.ceil(racers / per_page))


def _page_of(items: Sequence[Item], size: int, page: int) -> Sequence[Item]:
    """A list with fewer pages than its neighbour stays on its last."""
    first = min(page, max(0, len(items) - 1) // size) * size
    return items[first : first + size]


def own_page(room: Room, name: str) -> int:
    """Where the player stands in the last race's outcome, or else the first page."""
    names = [racer.name for racer in room.round.players] if room.round else []
    return names.index(name) // _ROWS if room.phase == "lobby" and name in names else 0


def outcome_rows(card: FRect, room: Room, page: int) -> list[tuple[FRect, str, str]]:
    """The area, the racer and the run of each line that `draw_outcome` draws."""
    racers = _page_of(room.round.players if room.round else [], _ROWS, page)
    return [(_row_area(card, i), r.name, r.run_id) for i, r in enumerate(racers) if r.run_id]


def split_outcome_row(row: FRect) -> tuple[FRect, FRect]:
    """The part with the racer's name, and the part with their figures."""
    return row.move_to(width=272), FRect(row.left + 272, row.top, row.width - 272, row.height)


def bot_rows(card: FRect, room: Room, page: int) -> list[tuple[FRect, str]]:
    """The area and the name of each of the server's bots that `draw_members` draws."""
    return [(_row_area(card, i), m.name) for i, m in enumerate(_members_on(room, page)) if m.level]


def _members_on(room: Room, page: int) -> Sequence[Member]:
    members = sorted(room.members, key=lambda member: (-member.points, -member.wins))
    return _page_of(members, _MEMBER_ROWS, page)


def _row_area(card: FRect, index: int) -> FRect:
    return FRect(card.left + 12, card.top + 68 + index * _ROW_HEIGHT, card.width - 24, 42)


def _row(canvas: Canvas, card: FRect, index: int, is_own: bool) -> FRect:
    row = _row_area(card, index)
    if is_own:
        canvas.box(row, theme.tint(theme.GOLD, 36), theme.tint(theme.GOLD, 110), 10)
    return row


def _ready_names(room: Room) -> set[str]:
    """A countdown uses up its racers' readiness, but they should not look unready during it."""
    if room.phase == "countdown" and room.round:
        return {racer.name for racer in room.round.players}
    return {member.name for member in room.members if member.ready}


def draw_members(canvas: Canvas, card: FRect, room: Room, own_name: str, page: int) -> None:
    canvas.card(card)
    y = card.top + 40
    ready = _ready_names(room)
    is_gathering = ready or room.phase == "lobby"
    count = len(room.members)
    heading = f"{len(ready)} of {count} ready" if is_gathering else counted(count, "player")
    canvas.caption(heading, (card.left + 28, y))
    canvas.caption("Wins", (card.right - 94, y), "right")
    canvas.caption("Points", (card.right - 26, y), "right")
    for index, member in enumerate(_members_on(room, page)):
        row = _row(canvas, card, index, member.name == own_name)
        y = row.centery
        draw_readiness(canvas, (row.left + 26, y), member.name in ready)
        tag = "away" if member.away else "host" if member.name == room.host else ""
        colour = theme.FAINT if member.away else theme.IVORY
        fit = 168 if tag else 184 if member.level else 208
        width = draw_name(canvas, member.name, member.bot, (row.left + 48, y), fit, 18, colour)
        canvas.text(tag, (row.left + 56 + width, y + 1), 14, theme.MUTED)
        for inset, figure in [(94, member.wins), (26, member.points)]:
            canvas.text(
                str(figure), (card.right - inset, y), 17, style=Style.FIGURES, align="right"
            )


def draw_welcome(canvas: Canvas, card: FRect, room: Room) -> None:
    x = card.centerx
    canvas.caption("Room code", (x, card.top + 130), "centre")
    canvas.text(" ".join(room.code), (x, card.top + 204), 76, theme.GOLD, Style.BOLD, "centre")
    y = canvas.paragraph(_RACE_RULES, (x, card.top + 304), 520, 19, theme.IVORY, "centre")
    canvas.text(_waiting_text(room), (x, y + 26), 18, theme.MUTED, align="centre")


def draw_welcome_with_qr_code(
    canvas: Canvas, card: FRect, room: Room, address: str, scanning_advice: str
) -> None:
    x, top = card.left + 194, card.top
    draw_qr_code(canvas, address, (x, top + 250), 300)
    canvas.text(scanning_advice, (x, top + 428), 16, theme.MUTED, align="centre", fit=360)
    left, width = card.left + 384, card.width - 416
    canvas.caption("Room code", (left, top + 112))
    canvas.text(room.code, (left, top + 162), 48, theme.GOLD, Style.BOLD, fit=width)
    y = canvas.paragraph(_RACE_RULES, (left, top + 240), width, 19, theme.IVORY)
    canvas.paragraph(_waiting_text(room), (left, y + 22), width, 18)


def _waiting_text(room: Room) -> str:
    if len(room.members) < 2:
        return "Invite a friend, or add a bot. A race takes two."
    return "The countdown starts when everyone is ready."


def draw_countdown(canvas: Canvas, card: FRect, seconds: int, is_racing: bool) -> None:
    x, note = card.centerx, "Get ready" if is_racing else "You are watching this one"
    canvas.text(note, (x, card.top + 110), 26, theme.MUTED, Style.BOLD, "centre")
    canvas.text(str(seconds or "Go"), (x, card.top + 290), 190, theme.GOLD, Style.DISPLAY, "centre")


def draw_boards(
    canvas: Canvas, card: FRect, live: LiveRoom, game_view: type[GameView], own_name: str, page: int
) -> None:
    everyone = in_running_order(live)
    racers = _page_of(everyone, _BOARDS, page)
    across = 2 if len(everyone) <= 2 else 3 if len(everyone) <= 6 else 4
    columns = side_by_side(card.inflate(-48, 0), across, gap=20)
    height = min(columns[0].width + 30, 366 if len(everyone) <= across else 236)
    lines = math.ceil(len(racers) / across)
    top = card.centery - (lines * height + (lines - 1) * 16) / 2
    for index, racer in enumerate(racers):
        column = columns[index % across]
        area = FRect(column.left, top + index // across * (height + 16), column.width, height)
        draw_racer(canvas, area, racer, game_view, racer.name == own_name)


def draw_outcome(canvas: Canvas, card: FRect, room: Room, own_name: str, page: int) -> None:
    assert room.round
    scorecard, y = SCORECARDS[room.game], card.top + 40
    heading = f"Race {room.round.number} · a time is a replay"
    canvas.caption(heading, (card.left + 28, y))
    columns = [card.right - 150 - 104 * n for n in reversed(range(len(scorecard.headings)))]
    for x, name in zip([*columns, card.right - 26], [*scorecard.headings, "Rating"], strict=True):
        canvas.caption(name, (x, y), "right")
    for index, racer in enumerate(_page_of(room.round.players, _ROWS, page)):
        row = _row(canvas, card, index, racer.name == own_name)
        y = row.centery
        if racer.place:
            draw_rank(canvas, racer.place, row.left + 28, y, may_win_medal=not racer.remark)
        tag = racer.remark or ""
        width = draw_name(canvas, racer.name, racer.bot, (row.left + 56, y), 130 if tag else 214)
        canvas.text(tag, (row.left + 64 + width, y + 1), 14, theme.CORAL)
        if racer.result is None:
            continue
        figures = scorecard.columns(racer.result.elapsed_ms, racer.result.details)
        for x, figure in zip(columns, figures, strict=True):
            colour = theme.IVORY if x == columns[-1] else theme.MUTED
            canvas.text(figure, (x, y), 17, colour, Style.FIGURES, "right")
        if racer.rating is not None and racer.rating_change is not None:
            change = f"{racer.rating_change:+}".replace("-", "−")
            colour = theme.JADE if racer.rating_change >= 0 else theme.CORAL
            canvas.text(change, (card.right - 26, y), 14, colour, Style.FIGURES, "right")
            canvas.text(
                str(racer.rating), (card.right - 74, y), 17, theme.MUTED, Style.FIGURES, "right"
            )
