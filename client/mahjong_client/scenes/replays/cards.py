"""The cards around a replay's board."""

from pygame import FRect

from mahjong_art.scorecards import SCORECARDS
from mahjong_client.api import Run
from mahjong_client.render import theme
from mahjong_client.render.canvas import PAGE, Canvas
from mahjong_client.render.text import Style
from mahjong_client.scenes.table import SIDEBAR

_PLAYER = FRect(SIDEBAR.topleft, (SIDEBAR.width, 252))
_CONTROLS = FRect(SIDEBAR.left, _PLAYER.bottom + 16, SIDEBAR.width, SIDEBAR.height - 268)
_NOTICE_WIDTH = 940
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
    canvas.text(run.player, (left, top + 36), 22, style=Style.BOLD, fit=right - left)
    if (result := run.result) is None:
        advice = "This run is still open. These are its moves so far."
        canvas.paragraph(advice, (left, top + 76), right - left, 16)
        return
    ending = "Finished" if result.ended == "played" else result.ended.capitalize()
    standing = f"rank #{result.rank:,}" if result.rank else result.status
    canvas.text(f"{ending}, {standing}", (left, top + 68), 15, theme.GOLD, fit=right - left)
    canvas.rule(left, right, top + 94)
    scorecard = SCORECARDS[run.game]
    figures = [*scorecard.columns(result.elapsed_ms, result.details), f"{result.score:,}"]
    for index, (name, figure) in enumerate(
        zip([*scorecard.headings, "Score"], figures, strict=True)
    ):
        y = top + 120 + 34 * index
        canvas.text(name, (left, y), 16, theme.MUTED)
        canvas.text(figure, (right, y), 19, style=Style.FIGURES, align="right")


def draw_controls_card(canvas: Canvas) -> None:
    canvas.card(_CONTROLS)
    left, right, top = _CONTROLS.left + 22, _CONTROLS.right - 22, _CONTROLS.top
    canvas.caption("Speed", (left, top + 142))
    canvas.rule(left, right, top + 218)
    for index, (keys, effect) in enumerate(_KEYS):
        y = top + 246 + 30 * index
        canvas.text(keys, (left, y), 14, style=Style.BOLD)
        canvas.text(effect, (right, y), 14, theme.MUTED, align="right")


def draw_notice(canvas: Canvas, notice: str, colour: theme.Colour) -> None:
    """In place of the title, where it hides no tile."""
    is_one_line = canvas.width_of(notice, 17) <= _NOTICE_WIDTH
    at = (PAGE.centerx, 46 if is_one_line else 32)
    canvas.paragraph(notice, at, _NOTICE_WIDTH, 17, colour, "centre")
