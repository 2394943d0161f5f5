"""Rows of a leaderboard."""

from collections.abc import Callable, Sequence
from functools import partial

from pygame import FRect

from mahjong_client.leaderboards import (
    LeaderboardKind,
    LeaderboardLabels,
    LeaderboardRow,
    figures_of,
    leaderboards_of,
    remark_on,
)
from mahjong_client.render import theme
from mahjong_client.render.canvas import Canvas
from mahjong_client.render.text import Style
from mahjong_client.ui.rows import (
    COLUMN_WIDTH,
    RowLink,
    draw_figure_headings,
    draw_figures,
    draw_nothing_here,
    draw_stripe,
)
from mahjong_engine.registry import MAIN_GAME

_MEDALS = {1: theme.GOLD, 2: (208, 216, 222), 3: (214, 150, 100)}


def draw_headings(canvas: Canvas, area: FRect, wording: LeaderboardLabels) -> None:
    canvas.caption("Rank", (area.left + 44, area.centery), "centre")
    canvas.caption("Name", (area.left + 96, area.centery))
    draw_figure_headings(canvas, wording.headings, area)


def row_area(area: FRect, row_height: float, index: int) -> FRect:
    return FRect(area.left, area.top + index * row_height, area.width, row_height - 3)


def draw_entries(
    canvas: Canvas,
    area: FRect,
    row_height: float,
    entries: Sequence[LeaderboardRow],
    own_name: str,
    is_brief: bool = False,
    game: str = MAIN_GAME,
    kind: LeaderboardKind = "daily",
) -> None:
    """A brief row has only the figure that ranks."""
    if not entries:
        draw_nothing_here(canvas, area, "No one has finished yet.")
    for index, entry in enumerate(entries):
        row = row_area(area, row_height, index)
        if entry.name == own_name:
            canvas.box(row, theme.tint(theme.GOLD, 36), theme.tint(theme.GOLD, 110), 10)
        else:
            draw_stripe(canvas, row, index)
        _draw_entry(canvas, row, entry, game, kind, is_brief)


def entry_links(
    area: FRect,
    row_height: float,
    entries: Sequence[LeaderboardRow],
    open_profile: Callable[[str], object],
) -> list[RowLink]:
    """To lay over what `draw_entries` draws."""
    return [
        RowLink(row_area(area, row_height, index), entry.name, partial(open_profile, entry.name))
        for index, entry in enumerate(entries)
    ]


def draw_rank(canvas: Canvas, rank: int, x: float, y: float, may_win_medal: bool = True) -> None:
    if medal := _MEDALS.get(rank) if may_win_medal else None:
        canvas.dot((x, y), 14, medal)
    colour = theme.INK if medal else theme.MUTED
    canvas.text(f"{rank:,}", (x, y), 16, colour, Style.FIGURES, "centre")


def _draw_entry(
    canvas: Canvas,
    row: FRect,
    entry: LeaderboardRow,
    game: str,
    kind: LeaderboardKind,
    is_brief: bool,
) -> None:
    wording = leaderboards_of(game)[kind]
    y, indent, remark = row.centery, 30 if is_brief else 44, remark_on(entry)
    figures, ranking = figures_of(game, entry), wording.headings.index(wording.ranked_by)
    if is_brief:
        figures, ranking = (figures[ranking],), 0
    draw_figures(canvas, figures, row, None if remark else ranking)
    draw_rank(canvas, entry.rank, row.left + indent, y, may_win_medal=not remark)
    left = row.left + 2 * indent + 8
    room = row.right - left - len(figures) * COLUMN_WIDTH + 12 - (76 if remark else 0)
    width = canvas.text(entry.name, (left, y), 18, fit=room)
    if remark:
        canvas.text(remark, (left + width + 10, y + 1), 14, theme.CORAL)
