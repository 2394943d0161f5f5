"""Drawing a profile: its totals, its best days and its history."""

from collections.abc import Sequence

from pygame import FRect

from mahjong_art.figures import counted
from mahjong_art.scorecards import SCORECARDS
from mahjong_client.api import Profile
from mahjong_client.render import theme
from mahjong_client.render.canvas import Canvas
from mahjong_client.render.text import Style
from mahjong_client.scenes.boards.rows import draw_figure_headings, draw_figures, draw_nothing_here
from mahjong_client.ui.controls import side_by_side
from mahjong_client.ui.scene import MARGIN
from mahjong_engine.registry import MAIN_GAME
from mahjong_protocol.profiles import DayPlayed

HISTORY_ROWS = 8
HISTORY = FRect(372, 268, 844, 480)

_TOTALS = FRect(MARGIN, 128, 1152, 124)
_BESTS = FRect(MARGIN, 268, 292, 480)
_SCORECARD = SCORECARDS[MAIN_GAME]
_PITCH = 106


def best_area(index: int) -> FRect:
    return FRect(_BESTS.left + 16, _BESTS.top + 60 + 138 * index, _BESTS.width - 32, 128)


def history_area(index: int) -> FRect:
    return FRect(HISTORY.left + 16, HISTORY.top + 64 + 43 * index, HISTORY.width - 32, 40)


def draw_totals(canvas: Canvas, profile: Profile) -> None:
    races = f"{counted(profile.wins, 'win')} in {counted(profile.races, 'race')}"
    rating = ("–", "No live race yet") if profile.rating is None else (f"{profile.rating:,}", races)
    totals = [
        (
            "Streak",
            counted(profile.streak, "day"),
            f"Longest: {counted(profile.best_streak, 'day')}",
        ),
        ("Dailies", f"{profile.days_played:,}", "Ranked runs"),
        ("Points", f"{profile.points:,}", "All-time"),
        ("Rating", *rating),
    ]
    for (name, figure, note), card in zip(totals, side_by_side(_TOTALS, len(totals)), strict=True):
        canvas.card(card)
        left = card.left + 28
        canvas.caption(name, (left, card.top + 26))
        canvas.text(figure, (left, card.top + 62), 34, theme.GOLD, Style.FIGURES)
        canvas.text(note, (left, card.top + 100), 15, theme.MUTED)


def draw_bests(canvas: Canvas, bests: Sequence[DayPlayed]) -> None:
    canvas.card(_BESTS)
    canvas.caption("Best days", (_BESTS.left + 28, _BESTS.top + 34))
    if not bests:
        draw_nothing_here(canvas, _BESTS, "No daily played to the end.")
    for index, played in enumerate(bests):
        well = best_area(index)
        left, right = well.left + 18, well.right - 18
        canvas.box(well, theme.WELL, radius=12)
        canvas.text(f"Daily #{played.number}", (left, well.top + 26), 16, style=Style.BOLD)
        canvas.text(_short_day(played), (right, well.top + 26), 15, theme.MUTED, align="right")
        best = _SCORECARD.columns(played.elapsed_ms, played.details)[-1]
        canvas.text(best, (left, well.top + 64), 32, style=Style.FIGURES)
        note = f"{_SCORECARD.headings[-1]} · rank #{played.rank:,}"
        canvas.text(note, (left, well.top + 102), 15, theme.MUTED)


def draw_history(canvas: Canvas, history: Sequence[DayPlayed]) -> None:
    canvas.card(HISTORY)
    headings = history_area(0).move(0, -50)
    canvas.caption("History", (headings.left + 12, headings.centery))
    if not history:
        draw_nothing_here(canvas, HISTORY, "No ranked daily yet.")
        return
    draw_figure_headings(canvas, ["Rank", *_SCORECARD.headings, "Score"], headings, _PITCH)
    canvas.rule(headings.left, headings.right, headings.bottom + 2)
    for index, played in enumerate(history):
        row, has_finished = history_area(index), played.ended == "played"
        if index % 2:
            canvas.box(row, (255, 255, 255, 8), theme.CLEAR, 10)
        canvas.text(f"#{played.number}", (row.left + 12, row.centery), 17, style=Style.FIGURES)
        canvas.text(_short_day(played), (row.left + 84, row.centery), 16, theme.MUTED)
        if not has_finished:
            canvas.text(played.ended, (row.left + 200, row.centery), 14, theme.CORAL)
        columns = _SCORECARD.columns(played.elapsed_ms, played.details)
        figures = [f"{played.rank:,}", *columns, f"{played.score:,}"]
        draw_figures(canvas, figures, row, len(columns) if has_finished else None, _PITCH)
    advice = "Choose a day to watch its replay."
    canvas.text(advice, (headings.left + 12, HISTORY.bottom - 37), 15, theme.MUTED)


def _short_day(played: DayPlayed) -> str:
    return f"{played.day.day} {played.day:%b %Y}"
