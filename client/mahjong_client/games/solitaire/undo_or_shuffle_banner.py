"""The banner that offers undo, rewind or shuffle. It covers the title, so it hides no tile."""

from typing import NamedTuple

from pygame import FRect

from mahjong_art.formatting import counted
from mahjong_client.games.solitaire.board import SolitaireBoard
from mahjong_client.games.solitaire.hints import SolitaireHints
from mahjong_client.render import theme
from mahjong_client.render.canvas import Canvas
from mahjong_client.render.text import Style
from mahjong_engine.solitaire.help import SolitaireHint
from mahjong_engine.solitaire.scoring import HINT_COST, SHUFFLE_COST

_BANNER = FRect(288, 12, 704, 64)
CLOSE = FRect(_BANNER.right - 70, _BANNER.top + 12, 62, 40)
ACTIONS = FRect(CLOSE.left - 294, CLOSE.top, 288, 40)


class UndoOrShuffleBanner(NamedTuple):
    heading: str
    detail: str
    has_actions: bool = False

    def draw(self, canvas: Canvas) -> None:
        colour = theme.CORAL if self.has_actions else theme.GOLD
        canvas.box(_BANNER, theme.SOLID, theme.tint(colour), 16, 2)
        left = _BANNER.left + 20
        room = (ACTIONS if self.has_actions else CLOSE).left - left - 6
        canvas.text(self.heading, (left, _BANNER.top + 22), 18, colour, Style.BOLD, fit=room)
        canvas.text(self.detail, (left, _BANNER.top + 45), 14, fit=room)


def banner_for(board: SolitaireBoard, hints: SolitaireHints) -> UndoOrShuffleBanner | None:
    hint = hints.hint
    is_stuck = not (board.state.is_cleared or board.open_pairs)
    is_lost = hint is not None and hint.kind == "lost"
    if hints.is_shuffle_armed:
        detail = "Click Shuffle or press S again."
        return UndoOrShuffleBanner(
            f"Shuffle for {SHUFFLE_COST} points?", detail, is_stuck or is_lost
        )
    if hints.is_banner_closed:
        return None
    if hints.has_no_shuffle:
        return UndoOrShuffleBanner(
            "No shuffle can clear these places", "It cost nothing. Undo or rewind.", True
        )
    if hint and is_lost:
        return UndoOrShuffleBanner("This table cannot be cleared now", _rewind_advice(hint), True)
    if is_stuck:
        return UndoOrShuffleBanner(
            "No open pairs", f"A rewind counts as a hint: {HINT_COST} points.", True
        )
    if hint and hint.kind == "unproven":
        return UndoOrShuffleBanner(
            "This hint is unproven", "The pair is free, but may not be safe to take."
        )
    return None


def _rewind_advice(hint: SolitaireHint) -> str:
    if not hint.rewind:
        return "No rewind helps. A shuffle may."
    steps = counted(hint.rewind, "step")
    if hint.is_rewind_proved:
        return f"Rewind {steps} to save it, for free."
    return f"Rewind {steps} for free. It is unproven."
