"""Drawing a profile: its totals, its best days and its history."""

from collections.abc import Sequence
from datetime import date

from pygame import FRect

from mahjong_art.formatting import counted
from mahjong_art.scorecards import SCORECARDS
from mahjong_client.api import Profile
from mahjong_client.leaderboards import result_figures, result_headings
from mahjong_client.render import theme
from mahjong_client.render.canvas import Canvas
from mahjong_client.render.text import Style
from mahjong_client.render.tiles import ticket_surface
from mahjong_client.ui.controls import side_by_side
from mahjong_client.ui.rows import (
    draw_figure_headings,
    draw_figures,
    draw_nothing_here,
    draw_stripe,
)
from mahjong_client.ui.screen import MARGIN
from mahjong_engine.registry import RACE_GAMES
from mahjong_protocol.profiles import DayPlayed

HISTORY_ROWS = 8
BODY = FRect(MARGIN, 296, 1152, 460)
HISTORY = FRect(372, BODY.top, 844, BODY.height)
PAGING = FRect(BODY.right - 246, BODY.bottom - 54, 230, 40)

_TOTALS = FRect(MARGIN, 168, 1152, 112)
_BESTS = FRect(BODY.topleft, (292, BODY.height))
_PITCH = 106


def best_area(index: int) -> FRect:
    return FRect(_BESTS.left + 16, _BESTS.top + 58 + 132 * index, _BESTS.width - 32, 122)


def history_area(index: int, card: FRect = HISTORY) -> FRect:
    return FRect(card.left + 16, card.top + 62 + 42 * index, card.width - 32, 39)


def draw_byline(canvas: Canvas, profile: Profile) -> None:
    joined = profile.joined_at.astimezone()
    byline = f"Playing since {joined.day} {joined:%B %Y}"
    if profile.bot:
        byline = f"A bot, never ranked or rated · {byline}"
    canvas.text(byline, (BODY.centerx, 90), 16, theme.MUTED, align="centre")


def draw_totals(canvas: Canvas, game: str, profile: Profile) -> None:
    races = f"{counted(profile.wins, 'win')} in {counted(profile.races, 'race')}"
    rating = ("–", "No live race yet") if profile.rating is None else (f"{profile.rating:,}", races)
    won = sum(award.won_on is not None for award in profile.achievements)
    totals = [
        (
            "Streak",
            counted(profile.streak, "day"),
            f"Longest: {counted(profile.best_streak, 'day')}",
        ),
        ("Dailies", f"{profile.days_played:,}", "Ranked runs"),
        ("Points", f"{profile.points:,}", "All-time"),
        *([("Rating", *rating)] if game in RACE_GAMES else []),
        ("Tickets", f"{profile.tickets:,}", f"{won} of {len(profile.achievements)} achievements"),
    ]
    draw_figure_cards(canvas, totals)
    canvas.image(ticket_surface(canvas.pixels(52)), (_TOTALS.right - 42, _TOTALS.top + 40))


def draw_figure_cards(canvas: Canvas, totals: Sequence[tuple[str, str, str]]) -> None:
    """Each is a name, a figure and a note."""
    for (name, figure, note), card in zip(totals, side_by_side(_TOTALS, len(totals)), strict=True):
        canvas.card(card)
        left = card.left + 28
        canvas.caption(name, (left, card.top + 24))
        canvas.text(figure, (left, card.top + 56), 34, theme.GOLD, Style.FIGURES)
        canvas.text(note, (left, card.top + 91), 15, theme.MUTED)


def draw_bests(canvas: Canvas, game: str, bests: Sequence[DayPlayed]) -> None:
    canvas.card(_BESTS)
    canvas.caption("Best days", (_BESTS.left + 28, _BESTS.top + 34))
    if not bests:
        draw_nothing_here(canvas, _BESTS, "No daily played to the end.")
    for index, played in enumerate(bests):
        well = best_area(index)
        left, right = well.left + 18, well.right - 18
        canvas.box(well, theme.WELL, radius=12)
        canvas.text(f"Daily #{played.number}", (left, well.top + 26), 16, style=Style.BOLD)
        canvas.text(short_day(played.day), (right, well.top + 26), 15, theme.MUTED, align="right")
        best = SCORECARDS[game].ranking_figure(played.score, played.elapsed_ms, played.details)
        canvas.text(best, (left, well.top + 62), 32, style=Style.FIGURES)
        note = f"{SCORECARDS[game].ranked_by} · rank #{played.rank:,}"
        canvas.text(note, (left, well.top + 98), 15, theme.MUTED)


def draw_history(canvas: Canvas, game: str, history: Sequence[DayPlayed]) -> None:
    canvas.card(HISTORY)
    headings = history_area(0).move(0, -48)
    canvas.caption("History", (headings.left + 12, headings.centery))
    if not history:
        draw_nothing_here(canvas, HISTORY, "No ranked daily yet.")
        return
    columns = ["Rank", *result_headings(game)]
    ranking = columns.index(SCORECARDS[game].ranked_by)
    draw_figure_headings(canvas, columns, headings, _PITCH)
    canvas.rule(headings.left, headings.right, headings.bottom + 2)
    for index, played in enumerate(history):
        row, has_finished = history_area(index), played.ended == "played"
        draw_stripe(canvas, row, index)
        canvas.text(f"#{played.number}", (row.left + 12, row.centery), 17, style=Style.FIGURES)
        canvas.text(short_day(played.day), (row.left + 84, row.centery), 16, theme.MUTED)
        if not has_finished:
            canvas.text(played.ended, (row.left + 200, row.centery), 14, theme.CORAL)
        figures = [f"{played.rank:,}", *result_figures(game, played)]
        draw_figures(canvas, figures, row, ranking if has_finished else None, _PITCH)
    advice = "Choose a day to watch its replay."
    canvas.text(advice, (headings.left + 12, PAGING.centery), 15, theme.MUTED)


def short_day(day: date) -> str:
    return f"{day.day} {day:%b %Y}"
