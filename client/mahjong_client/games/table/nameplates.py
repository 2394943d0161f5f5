"""Who sits where: a name, a wind and a score for each seat."""

from typing import NamedTuple

from pygame import FRect

from mahjong_art.formatting import signed
from mahjong_client.render import theme
from mahjong_client.render.canvas import Canvas, Point
from mahjong_client.render.text import Style
from mahjong_client.ui.player_rows import draw_name
from mahjong_engine.game import Seat
from mahjong_engine.table import TableView

_LEARNER_WIDTH = 60


class SeatedPlayer(NamedTuple):
    name: str
    is_bot: bool = False
    is_away: bool = False
    is_viewer: bool = False
    has_left: bool = False
    is_learner: bool = False


def colour_of(figure: int) -> theme.Colour:
    return theme.JADE if figure > 0 else theme.CORAL if figure < 0 else theme.MUTED


def draw_wind(canvas: Canvas, wind: str, at: Point, is_lit: bool) -> None:
    disc = FRect(at[0] - 17, at[1] - 17, 34, 34)
    canvas.box(disc, theme.tint(theme.GOLD if is_lit else theme.FELT_CENTRE), theme.CLEAR, 17)
    canvas.text(wind[0], at, 18, theme.INK if is_lit else theme.IVORY, Style.BOLD, "centre")


def draw_nameplate(
    canvas: Canvas, area: FRect, view: TableView, seat: Seat, sitter: SeatedPlayer
) -> None:
    own, left = view["seats"][seat], area.left + 44
    is_lit = view["turn"] == seat and view["phase"] != "over"
    draw_wind(canvas, own["wind"], (area.left + 18, area.centery), is_lit)
    colour = theme.FAINT if sitter.is_away else theme.IVORY
    fit = area.right - left - (_LEARNER_WIDTH + 6 if sitter.is_learner else 0)
    width = draw_name(canvas, sitter.name, sitter.is_bot, (left, area.top + 12), fit, 16, colour)
    if sitter.is_learner:
        mark = FRect(left + width + 6, area.top + 4, _LEARNER_WIDTH, 17)
        canvas.box(mark, theme.tint(theme.JADE, 50), theme.CLEAR, 5)
        canvas.text("LEARNER", mark.center, 11, theme.JADE, Style.BOLD, "centre")
    y, score = area.top + 34, own["score"]
    left += canvas.text(signed(score), (left, y), 16, colour_of(score), Style.FIGURES) + 10
    if sitter.is_away:
        canvas.text("Away", (left, y), 14, theme.CORAL, Style.BOLD)
    elif seat == view["dealer"]:
        canvas.text("Dealer", (left, y), 14, theme.GOLD, Style.BOLD)
