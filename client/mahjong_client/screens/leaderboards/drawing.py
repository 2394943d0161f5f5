"""Where the parts of the leaderboard screen lie, and drawing those that are not buttons."""

from pygame import FRect

from mahjong_art.formatting import counted
from mahjong_art.scorecards import SCORECARDS
from mahjong_client.api import Daily
from mahjong_client.leaderboards import RECORD_BOARDS, LeaderboardChoice
from mahjong_client.render import theme
from mahjong_client.render.canvas import Canvas
from mahjong_client.render.text import Style
from mahjong_client.screens.leaderboards.queries import ROWS, FetchedLeaderboard
from mahjong_client.ui.controls import side_by_side
from mahjong_client.ui.leaderboard_rows import draw_entries, draw_headings, row_area
from mahjong_client.ui.rows import draw_nothing_here
from mahjong_client.ui.screen import MARGIN

CARD = FRect(MARGIN, 160, 1152, 590)
_INNER = CARD.inflate(-40, 0)
_ROW_HEIGHT, _REPLAY_WIDTH = 41, 96

EXPORT = FRect(CARD.right - 140, 42, 140, 44)
FIRST_GAME = FRect(MARGIN + 120, 42, 102, 44)
FIRST_TAB = FRect(MARGIN, 104, 106, 44)
FOLLOWING = FRect(CARD.right - 448, 104, 128, 44)
SEARCH = FRect(CARD.right - 310, 104, 310, 44)

EARLIER = FRect(_INNER.left, CARD.top + 14, 120, 40)
WATCH_PAR = EARLIER.move(130, 0)
LATER = FRect(_INNER.right - 120, CARD.top + 14, 120, 40)
CALENDAR = FRect(LATER.left - 130, LATER.top, 120, 40)

RETRY = FRect(CARD.centerx - 100, CARD.centery - 25, 200, 50)

_FOOT = CARD.bottom - 54
TOP, AROUND_ME = FRect(_INNER.left, _FOOT, 80, 40), FRect(_INNER.left + 90, _FOOT, 124, 40)
SHARE = FRect(AROUND_ME.right + 10, _FOOT, 90, 40)
HIGHER, LOWER = side_by_side(FRect(_INNER.right - 230, _FOOT, 230, 40), 2, gap=10)


def row_of(leaderboard: LeaderboardChoice, index: int) -> FRect:
    return row_area(_rows(leaderboard), _ROW_HEIGHT, index)


def replay_link_beside(row: FRect) -> FRect:
    return FRect(row.right + 8, row.top, _REPLAY_WIDTH - 8, row.height)


def draw_heading(canvas: Canvas, leaderboard: LeaderboardChoice, daily: Daily) -> None:
    is_daily, reckoning = leaderboard.kind == "daily", leaderboard.wording.reckoning
    title = f"Daily #{daily.number} · {leaderboard.title}" if is_daily else leaderboard.title
    canvas.text(title, (CARD.centerx, EARLIER.centery), 21, style=Style.BOLD, align="centre")
    left, y = CARD.centerx - canvas.width_of(reckoning, 15) / 2, CARD.top + 70
    if is_daily and daily.par:
        par = SCORECARDS[leaderboard.game].par_text(daily.date, daily.par)
        left += (canvas.width_of(par, 15, Style.BOLD) + 16) / 2
        canvas.text(par, (left - 16, y), 15, theme.GOLD, Style.BOLD, "right")
    canvas.text(reckoning, (left, y), 15, theme.MUTED)


def draw_page(canvas: Canvas, found: FetchedLeaderboard, own_name: str) -> None:
    leaderboard, rows = found.query.leaderboard, _rows(found.query.leaderboard)
    if found.page.entries:
        draw_headings(canvas, FRect(rows.left, rows.top - 34, rows.width, 30), leaderboard.wording)
        canvas.rule(_INNER.left, _INNER.right, rows.top - 4)
        draw_entries(
            canvas,
            rows,
            _ROW_HEIGHT,
            found.page.entries,
            own_name,
            game=leaderboard.game,
            kind=leaderboard.kind,
        )
    else:
        draw_nothing_here(canvas, FRect(_INNER.left, rows.top, _INNER.w, rows.h), _why_empty(found))
    canvas.text(_summary(found), (CARD.centerx, TOP.centery), 16, theme.MUTED, align="centre")


def _rows(leaderboard: LeaderboardChoice) -> FRect:
    has_replays = leaderboard.kind == "daily" or leaderboard.kind in RECORD_BOARDS
    width = _INNER.width - (_REPLAY_WIDTH if has_replays else 0)
    return FRect(_INNER.left, CARD.top + 121, width, ROWS * _ROW_HEIGHT)


def _why_empty(found: FetchedLeaderboard) -> str:
    if not found.page.total:
        return found.query.leaderboard.wording.when_empty
    if found.query.search:
        who = "No one whom you follow" if found.query.following else "No one on this board"
        return f"{who} has “{found.query.search}” in their name."
    return "No one whom you follow is on this board. Follow a player from their profile."


def _summary(found: FetchedLeaderboard) -> str:
    players, own = counted(found.page.total, "player"), found.own
    if own is None:
        return f"{players} · you are not on this board" if found.page.total else ""
    lead = f", ahead of {own.percentile}%" if found.page.total > 1 else ""
    return f"{players} · you are #{own.rank:,}{lead}"
