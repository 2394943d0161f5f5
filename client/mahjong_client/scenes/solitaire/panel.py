"""The panel above the tray. It lies over the title, so that it hides no tile."""

from typing import NamedTuple

from pygame import FRect

from mahjong_art.figures import counted
from mahjong_client.render import theme
from mahjong_client.render.canvas import Canvas
from mahjong_client.render.text import Style
from mahjong_client.scenes.solitaire.adviser import Adviser
from mahjong_client.scenes.solitaire.board import Board
from mahjong_engine.solitaire.help import Hint
from mahjong_engine.solitaire.scoring import HINT_COST, SHUFFLE_COST

_PANEL = FRect(288, 12, 704, 64)
CLOSE = FRect(_PANEL.right - 70, _PANEL.top + 12, 62, 40)
WAYS_OUT = FRect(CLOSE.left - 294, CLOSE.top, 288, 40)


class Panel(NamedTuple):
    heading: str
    detail: str
    has_ways_out: bool = False

    def draw(self, canvas: Canvas) -> None:
        colour = theme.CORAL if self.has_ways_out else theme.GOLD
        canvas.box(_PANEL, theme.SOLID, theme.tint(colour), 16, 2)
        left = _PANEL.left + 20
        room = (WAYS_OUT if self.has_ways_out else CLOSE).left - left - 6
        canvas.text(self.heading, (left, _PANEL.top + 22), 18, colour, Style.BOLD, fit=room)
        canvas.text(self.detail, (left, _PANEL.top + 45), 14, fit=room)


def panel_for(board: Board, adviser: Adviser) -> Panel | None:
    hint = adviser.hint
    is_stuck = not (board.state.is_cleared or board.open_pairs)
    is_lost = hint is not None and hint.kind == "lost"
    if adviser.is_shuffle_armed:
        detail = "Click Shuffle or press S again."
        return Panel(f"Shuffle for {SHUFFLE_COST} points?", detail, is_stuck or is_lost)
    if adviser.is_panel_closed:
        return None
    if adviser.has_no_shuffle:
        return Panel("No shuffle can clear these places", "It cost nothing. Undo or rewind.", True)
    if hint and is_lost:
        return Panel("This table cannot be cleared now", _way_back(hint), True)
    if is_stuck:
        return Panel("No open pairs", f"A rewind counts as a hint: {HINT_COST} points.", True)
    if hint and hint.kind == "unproven":
        return Panel("This hint is unproven", "The pair is free, but may not be safe to take.")
    return None


def _way_back(hint: Hint) -> str:
    if not hint.rewind:
        return "No rewind helps. A shuffle may."
    steps = counted(hint.rewind, "step")
    if hint.is_rewind_proved:
        return f"Rewind {steps} to save it, for free."
    return f"Rewind {steps} for free. It is unproven."
