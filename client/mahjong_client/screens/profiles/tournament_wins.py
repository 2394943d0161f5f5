"""Drawing the tournaments that a player has won."""

from collections.abc import Sequence

from pygame import FRect

from mahjong_art.formatting import counted
from mahjong_client.render import theme
from mahjong_client.render.canvas import Canvas
from mahjong_client.render.text import Style
from mahjong_client.screens.profiles.cards import BODY, PAGING, history_area, short_day
from mahjong_client.ui.leaderboard_rows import draw_rank
from mahjong_client.ui.rows import draw_nothing_here, draw_stripe
from mahjong_protocol.tournaments import TournamentWin


def win_area(index: int) -> FRect:
    return history_area(index, BODY)


def draw_wins(canvas: Canvas, shown: Sequence[TournamentWin], count: int) -> None:
    canvas.card(BODY)
    if not shown:
        draw_nothing_here(canvas, BODY, "No tournament won yet.")
        return
    canvas.caption(f"{counted(count, 'tournament')} won", (BODY.left + 28, BODY.top + 34))
    for index, win in enumerate(shown):
        row = win_area(index)
        y, day = row.centery, short_day(win.ended_at.astimezone().date())
        draw_stripe(canvas, row, index)
        draw_rank(canvas, 1, row.left + 26, y)
        canvas.text(win.name, (row.left + 56, y), 18, style=Style.BOLD, fit=760)
        field = counted(win.entrants, "player")
        canvas.text(field, (row.right - 170, y), 16, theme.MUTED, align="right")
        canvas.text(day, (row.right - 16, y), 16, theme.MUTED, align="right")
    if any(win.code for win in shown):
        advice = "Choose one to see its results."
        canvas.text(advice, (BODY.left + 28, PAGING.centery), 15, theme.MUTED)
