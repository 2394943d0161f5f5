"""Rows of a leaderboard."""

from collections.abc import Sequence

from pygame import FRect

from mahjong_art.scorecards import SCORECARDS
from mahjong_client.api import Entry
from mahjong_client.render import theme
from mahjong_client.render.canvas import Canvas
from mahjong_client.render.text import Style
from mahjong_engine.registry import MAIN_GAME

_COLUMN_WIDTH = 128
_MEDALS = {1: theme.GOLD, 2: (208, 216, 222), 3: (214, 150, 100)}


def draw_headings(canvas: Canvas, area: FRect) -> None:
    canvas.caption("Rank", (area.left + 44, area.centery), "centre")
    canvas.caption("Name", (area.left + 96, area.centery))
    for index, heading in enumerate(reversed([*SCORECARDS[MAIN_GAME].headings, "Score"])):
        canvas.caption(heading, (area.right - 16 - index * _COLUMN_WIDTH, area.centery), "right")
    canvas.rule(area.left, area.right, area.bottom - 4)


def draw_entries(
    canvas: Canvas,
    area: FRect,
    row_height: float,
    entries: Sequence[Entry],
    own_name: str,
    is_brief: bool = False,
) -> None:
    """A brief row has only the figure that ranks."""
    if not entries:
        canvas.tile("5z", (area.centerx, area.centery - 56), 54, angle=-6)
        at = (area.centerx, area.centery + 16)
        canvas.text("No one has finished yet.", at, 18, theme.MUTED, align="centre")
    for index, entry in enumerate(entries):
        row = FRect(area.left, area.top + index * row_height, area.width, row_height - 3)
        if entry.name == own_name:
            canvas.box(row, theme.tint(theme.GOLD, 36), theme.tint(theme.GOLD, 110), 10)
        elif index % 2:
            canvas.box(row, (255, 255, 255, 8), theme.CLEAR, 10)
        _draw_entry(canvas, row, entry, is_brief)


def draw_rank(canvas: Canvas, rank: int, x: float, y: float) -> None:
    if rank in _MEDALS:
        canvas.dot((x, y), 14, _MEDALS[rank])
    colour = theme.INK if rank in _MEDALS else theme.MUTED
    canvas.text(f"{rank:,}", (x, y), 16, colour, Style.FIGURES, "centre")


def _draw_entry(canvas: Canvas, row: FRect, entry: Entry, is_brief: bool) -> None:
    y, indent = row.centery, 30 if is_brief else 44
    columns = SCORECARDS[MAIN_GAME].columns(entry.elapsed_ms, entry.details)
    figures = [columns[-1]] if is_brief else [*columns, f"{entry.score:,}"]
    has_finished = entry.ended == "played"
    for index, figure in enumerate(reversed(figures)):
        stands_out = has_finished and figure is columns[-1]
        at = (row.right - 16 - index * _COLUMN_WIDTH, y)
        canvas.text(
            figure, at, 17, theme.IVORY if stands_out else theme.MUTED, Style.FIGURES, "right"
        )
    draw_rank(canvas, entry.rank, row.left + indent, y)
    left = row.left + 2 * indent + 8
    room = row.right - left - len(figures) * _COLUMN_WIDTH + 12 - (0 if has_finished else 76)
    width = canvas.text(entry.name, (left, y), 18, fit=room)
    if not has_finished:
        canvas.text(entry.ended, (left + width + 10, y + 1), 14, theme.CORAL)
