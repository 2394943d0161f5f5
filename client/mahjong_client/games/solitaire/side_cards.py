"""The cards beside the tray: the clock, the counts and the reminders."""

from dataclasses import dataclass

from pygame import FRect

from mahjong_art.formatting import clock_text, counted
from mahjong_client.games.game_view import SIDEBAR
from mahjong_client.games.solitaire.board import SolitaireBoard
from mahjong_client.render import theme
from mahjong_client.render.canvas import Canvas
from mahjong_client.render.text import Style
from mahjong_client.ui.controls import Button
from mahjong_engine.solitaire.prices import worth
from mahjong_engine.solitaire.state import SolitaireState
from mahjong_engine.tiles import FLOWERS, SEASONS

CLOCK = FRect(32, 84, 232, 168)
_COUNTS = FRect(32, 268, 232, 308)
HELP = FRect(32, 592, 232, 154)
_PADDING = 22


@dataclass
class ClockButton(Button):
    """The pause button, which covers the clock's card."""

    def draw(self, canvas: Canvas, is_hovered: bool, is_focused: bool) -> None:
        if is_hovered or is_focused:
            canvas.box(self.area, (255, 255, 255, 14), theme.tint(theme.IVORY, 150))
        colour = theme.tint(theme.IVORY if is_hovered else theme.MUTED)
        for right in 26, 35:
            bar = FRect(self.area.right - right, self.area.top + 24, 5, 16)
            canvas.box(bar, colour, theme.CLEAR, 2)


def draw_figures(canvas: Canvas, board: SolitaireBoard, elapsed_ms: int) -> None:
    _draw_clock(canvas, board.state.par_ms, elapsed_ms)
    _draw_counts(canvas, board.state, board.open_pairs, elapsed_ms)


def draw_reminders(canvas: Canvas, state: SolitaireState) -> None:
    canvas.card(SIDEBAR)
    left, top, width = SIDEBAR.left + _PADDING, SIDEBAR.top, SIDEBAR.width - 2 * _PADDING
    layout = state.layout
    canvas.caption(state.difficulty or "Practice", (left, top + 32))
    canvas.text(layout.name, (left, top + 68), 26, style=Style.DISPLAY, fit=width)
    size = f"{counted(len(layout.places), 'tile')} in {counted(layout.layers, 'layer')}"
    canvas.text(size, (left, top + 102), 15, theme.MUTED)
    canvas.rule(left, left + width, top + 130)
    canvas.caption("Free tiles", (left, top + 160))
    rule = "Nothing on top, and open at the left or the right. Blocked tiles are darker."
    canvas.paragraph(rule, (left, top + 188), width, 15)
    for y, name, tiles in (top + 296, "flowers", FLOWERS), (top + 414, "seasons", SEASONS):
        canvas.caption(f"All {name} match", (left, y))
        for index, tile in enumerate(tiles):
            canvas.tile(tile, (left + 22 + 48 * index, y + 50), 44)


def _draw_clock(canvas: Canvas, par_ms: int, elapsed_ms: int) -> None:
    canvas.card(CLOCK)
    left, top, width = CLOCK.left + _PADDING, CLOCK.top, CLOCK.width - 2 * _PADDING
    canvas.caption("Time", (left, top + 32))
    time = clock_text(elapsed_ms, decimals=0)
    canvas.text(time, (left, top + 78), 50 if len(time) < 7 else 40, style=Style.FIGURES)
    colour = theme.JADE if elapsed_ms <= par_ms else theme.CORAL
    canvas.meter(FRect(left, top + 114, width, 6), elapsed_ms / par_ms, colour)
    canvas.text(f"Par {clock_text(par_ms, decimals=0)}", (left, top + 142), 15, theme.MUTED)


def _draw_counts(canvas: Canvas, state: SolitaireState, pairs: int, elapsed_ms: int) -> None:
    canvas.card(_COUNTS)
    left, right, top = _COUNTS.left + _PADDING, _COUNTS.right - _PADDING, _COUNTS.top
    canvas.caption("Tiles left", (left, top + 32))
    canvas.text(str(state.tiles_left), (left, top + 74), 42, style=Style.FIGURES)
    canvas.caption("Open pairs", (right, top + 32), "right")
    colour = theme.JADE if pairs or state.is_cleared else theme.CORAL
    canvas.text(str(pairs), (right, top + 74), 42, colour, Style.FIGURES, "right")
    share = state.tiles_left / len(state.places)
    canvas.meter(FRect(left, top + 108, right - left, 6), share, theme.JADE)
    lines = [
        ("Matches", f"{state.matches} / {state.par_matches}", state.matches > state.par_matches),
        ("Hints", str(state.hints), False),
        ("Shuffles", str(state.shuffles), False),
        ("Worth now", f"{worth(state, elapsed_ms):,}", False),
    ]
    canvas.rule(left, right, top + 242)
    for (label, figure, is_over_par), y in zip(lines, (146, 180, 214, 274), strict=True):
        canvas.text(label, (left, top + y), 16, theme.MUTED)
        colour = theme.CORAL if is_over_par else theme.IVORY
        canvas.text(figure, (right, top + y), 19, colour, Style.FIGURES, "right")
