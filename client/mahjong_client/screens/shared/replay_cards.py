"""The cards around a replay's board."""

from pygame import FRect

from mahjong_client.api import Run
from mahjong_client.games.game_view import SIDEBAR
from mahjong_client.leaderboards import result_figures, result_headings
from mahjong_client.render import theme
from mahjong_client.render.canvas import PAGE, Canvas
from mahjong_client.render.text import Style
from mahjong_client.ui.player_rows import draw_name

BACK = FRect(32, 26, 110, 40)
RETRY = FRect(540, 510, 200, 50)

_PLAYER = FRect(SIDEBAR.topleft, (SIDEBAR.width, 252))
PLAYER_NAME = FRect(_PLAYER.left + 12, _PLAYER.top + 16, _PLAYER.width - 24, 40)
_CONTROLS = FRect(SIDEBAR.left, _PLAYER.bottom + 16, SIDEBAR.width, SIDEBAR.height - 268)
_NOTICE = FRect(156, 26, 846, 40)
_KEYS = [
    ("Space", "Play or pause"),
    ("← →", "One move"),
    ("Shift ← →", "Ten seconds"),
    ("↑ ↓", "Speed"),
    ("Home, End", "Either end"),
]


def controls_row(top: float, height: float) -> FRect:
    return FRect(_CONTROLS.left + 16, _CONTROLS.top + top, _CONTROLS.width - 32, height)


def draw_player(canvas: Canvas, run: Run) -> None:
    canvas.card(_PLAYER)
    left, right, top = _PLAYER.left + 22, _PLAYER.right - 22, _PLAYER.top
    draw_name(canvas, run.player, run.bot, (left, top + 36), right - left, 22)
    if (result := run.result) is None:
        advice = "This run is still open. These are its moves so far."
        canvas.paragraph(advice, (left, top + 76), right - left, 16)
        return
    ending = "Finished" if result.ended == "played" else result.ended.capitalize()
    standing = f"rank #{result.rank:,}" if result.rank else result.status
    canvas.text(f"{ending}, {standing}", (left, top + 68), 15, theme.GOLD, fit=right - left)
    canvas.rule(left, right, top + 94)
    lines = zip(result_headings(run.game), result_figures(run.game, result), strict=True)
    for index, (name, figure) in enumerate(lines):
        y = top + 120 + 34 * index
        canvas.text(name, (left, y), 16, theme.MUTED)
        figure = "–" if name == "Score" and result.ended != "played" else figure
        canvas.text(figure, (right, y), 19, style=Style.FIGURES, align="right")


def draw_controls_card(canvas: Canvas) -> None:
    canvas.card(_CONTROLS)
    left, right, top = _CONTROLS.left + 22, _CONTROLS.right - 22, _CONTROLS.top
    canvas.rule(left, right, top + 280)
    for index, (keys, effect) in enumerate(_KEYS):
        y = top + 297 + 20 * index
        canvas.text(keys, (left, y), 14, style=Style.BOLD)
        canvas.text(effect, (right, y), 14, theme.MUTED, align="right")


def draw_notice(canvas: Canvas, notice: str, colour: theme.Colour) -> None:
    """In place of the title, where it hides no tile."""
    is_one_line = canvas.width_of(notice, 17) <= _NOTICE.width
    at = (_NOTICE.centerx, 46 if is_one_line else 32)
    canvas.paragraph(notice, at, _NOTICE.width, 17, colour, "centre")


def draw_waiting(canvas: Canvas, for_what: str) -> None:
    canvas.tile(None, (PAGE.centerx, 300), 72, angle=-6)
    canvas.text(for_what, PAGE.center, 20, theme.MUTED, align="centre")


def draw_failure(canvas: Canvas, heading: str, cause: str) -> None:
    canvas.text(heading, PAGE.center, 32, style=Style.DISPLAY, align="centre")
    canvas.paragraph(cause, (PAGE.centerx, 446), 760, 19, align="centre")
