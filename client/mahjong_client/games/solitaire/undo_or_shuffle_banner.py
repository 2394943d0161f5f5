"""The banner that offers undo, rewind or shuffle. It covers the title, so it hides no tile."""

from dataclasses import dataclass
from typing import NamedTuple

from pygame import FRect

from mahjong_art.solitaire_words import CONFIRM_SHUFFLE, NO_SHUFFLE, STUCK, hint_notice
from mahjong_client.games.solitaire.board import SolitaireBoard
from mahjong_client.games.solitaire.hints import SolitaireHints
from mahjong_client.render import theme
from mahjong_client.render.canvas import Canvas
from mahjong_client.render.text import Style
from mahjong_client.ui.controls import RowButton
from mahjong_engine.solitaire.prices import shuffle_price

_BANNER = FRect(288, 12, 704, 64)
CLOSE = FRect(_BANNER.right - 66, _BANNER.top + 12, 60, 40)
ACTIONS = FRect(CLOSE.left - 286, _BANNER.top + 8, 282, 48)


@dataclass
class BannerButton(RowButton):
    """Its price is under its label."""

    def draw_face(self, canvas: Canvas, colour: theme.Colour) -> None:
        (x, y), fit = self.area.center, self.area.width - 6
        canvas.text(self.label, (x, y - 9 * bool(self.note)), 14, colour, Style.BOLD, "centre", fit)
        canvas.text(self.note, (x, y + 10), 14, colour, align="centre")


class UndoOrShuffleBanner(NamedTuple):
    heading: str
    detail: str
    has_actions: bool

    def draw(self, canvas: Canvas) -> None:
        colour = theme.CORAL if self.has_actions else theme.GOLD
        canvas.box(_BANNER, theme.SOLID, theme.tint(colour), 16, 2)
        left = _BANNER.left + 16
        room = (ACTIONS if self.has_actions else CLOSE).left - left - 6
        canvas.text(self.heading, (left, _BANNER.top + 22), 18, colour, Style.BOLD, fit=room)
        canvas.text(self.detail, (left, _BANNER.top + 45), 14, fit=room)


def banner_for(
    board: SolitaireBoard, hints: SolitaireHints, elapsed_ms: int
) -> UndoOrShuffleBanner | None:
    hint = hints.hint
    is_stuck = not (board.state.is_cleared or board.open_pairs)
    is_lost = hint is not None and hint.kind == "lost"
    if hints.is_shuffle_armed:
        heading = CONFIRM_SHUFFLE.heading.format(price=shuffle_price(board.state, elapsed_ms))
        return UndoOrShuffleBanner(heading, CONFIRM_SHUFFLE.detail, is_stuck or is_lost)
    if hints.is_banner_closed:
        return None
    if hints.has_no_shuffle:
        return UndoOrShuffleBanner(*NO_SHUFFLE, has_actions=True)
    if hint and (notice := hint_notice(hint)):
        return UndoOrShuffleBanner(*notice, has_actions=is_lost)
    return UndoOrShuffleBanner(*STUCK, has_actions=True) if is_stuck else None
