"""Solitaire's `GameView`: the board, its input, the help buttons and the cards beside it."""

from collections.abc import Callable, Mapping
from functools import lru_cache, partial
from typing import Any

import pygame
from pygame import FRect

from mahjong_art import FaceSet
from mahjong_art.solitaire_words import FIND_REWIND, THINKING, price_text
from mahjong_client.games.solitaire.board import TRAY, WIDE_TRAY, SolitaireBoard
from mahjong_client.games.solitaire.board_input import SolitaireBoardInput
from mahjong_client.games.solitaire.hints import SolitaireHints, Task
from mahjong_client.games.solitaire.painter import draw_shape
from mahjong_client.games.solitaire.side_cards import (
    CLOCK,
    HELP,
    ClockButton,
    draw_figures,
    draw_reminders,
)
from mahjong_client.games.solitaire.tile_images import block
from mahjong_client.games.solitaire.tile_positions import DAILY_WIDTHS
from mahjong_client.games.solitaire.undo_or_shuffle_banner import (
    ACTIONS,
    CLOSE,
    BannerButton,
    UndoOrShuffleBanner,
    banner_for,
)
from mahjong_client.render.canvas import Canvas
from mahjong_client.ui.context import AppContext
from mahjong_client.ui.controls import Button, Look, RowButton, side_by_side
from mahjong_client.ui.events import Input, KeyPress, PointerEvent
from mahjong_engine import MoveError
from mahjong_engine.solitaire.faces import GROUP_OF
from mahjong_engine.solitaire.layout import Layout, mask_of
from mahjong_engine.solitaire.moves import UNDO
from mahjong_engine.solitaire.prices import hint_price, price_of, rewind_price, shuffle_price
from mahjong_engine.solitaire.state import SolitaireState
from mahjong_engine.timed import PAUSE, TimedRun

_WIDEST_BESIDE_SIDEBAR = 20  # In half tiles.


def is_wide(state: SolitaireState) -> bool:
    return state.layout.width > _WIDEST_BESIDE_SIDEBAR


class SolitaireView:
    is_practice = False
    controls_hint = (
        "Click two free tiles that match.    "
        "Keys: U undo, H hint, S shuffle, P pause, arrows and Space to pick."
    )

    def __init__(
        self,
        context: AppContext,
        state: SolitaireState,
        play: Callable[[str], SolitaireState],
        now: int,
    ) -> None:
        self.board = SolitaireBoard(context, state, WIDE_TRAY if is_wide(state) else TRAY, now)
        self.board.turn_over(now)
        self.board_input = SolitaireBoardInput(self.board, context.sounds, self._try_move)
        self.hints = SolitaireHints(state, context.tasks, self._try_move)
        self._context = context
        self._play = play
        self._now = now
        self._elapsed_ms = 0

    @staticmethod
    def prepare(canvas: Canvas) -> None:
        _draw_every_face(canvas.faces, *map(canvas.pixels, DAILY_WIDTHS))

    def show(self, state: SolitaireState, now: int) -> None:
        self._now = now
        if state.position is not self.board.state.position:
            self._reset_for(state)
        self.board.show(state)

    def handle(self, event: Input, now: int) -> bool:
        self._now = now
        match event:
            case PointerEvent("press", at) if self.board.tray.collidepoint(at):
                self.hints.is_shuffle_armed = False
                self.board_input.click(self.board.tile_at(at), now)
            case KeyPress(pygame.K_u | pygame.K_BACKSPACE) | KeyPress(pygame.K_z, command=True):
                self._try_move(UNDO)
            case KeyPress(pygame.K_h, command=False, is_repeat=False):
                self.hints.ask_for_hint()
            case KeyPress(pygame.K_s, command=False, is_repeat=False):
                self.hints.ask_for_shuffle()
            case KeyPress(pygame.K_r, command=False, is_repeat=False):
                self.hints.rewind()
            case KeyPress(pygame.K_ESCAPE) if self._banner():
                self._close_banner()
            case KeyPress(pygame.K_p | pygame.K_ESCAPE, is_repeat=False):
                self._try_move(PAUSE)
            case KeyPress(code):
                self.board_input.key(code, now)
            case _:
                return False
        return True

    def clear_selection(self) -> None:
        self.board_input.selected = None
        self.hints.drop_work()

    def buttons(self) -> list[Button]:
        state, hints = self.board.state, self.hints
        undo, is_open = partial(self._try_move, UNDO), not state.is_cleared
        shuffle_look: Look = "danger" if hints.is_shuffle_armed else "plain"
        hint, shuffle = self._label("hint", "Hint"), self._label("shuffle", "Shuffle")
        ms = self._elapsed_ms
        for_undo = price_text(price_of(state, UNDO, ms)) if state.can_undo else ""
        for_hint = price_text(hint_price(state, ms)) if is_open else ""
        for_shuffle = price_text(shuffle_price(state, ms)) if is_open else ""
        rows = [FRect(HELP.left, HELP.top + 54 * row, HELP.width, 46) for row in range(3)]
        buttons: list[Button] = [
            RowButton(rows[0], "Undo", undo, "plain", state.can_undo, for_undo),
            RowButton(rows[1], hint, hints.ask_for_hint, "plain", is_open, for_hint),
            RowButton(rows[2], shuffle, hints.ask_for_shuffle, shuffle_look, is_open, for_shuffle),
            ClockButton(CLOCK, "Pause", partial(self._try_move, PAUSE), enabled=is_open),
        ]
        banner = self._banner()
        if banner and banner.has_actions:
            first, second, third = side_by_side(ACTIONS, 3, gap=6)
            can_shuffle = not hints.has_no_shuffle
            buttons += [
                BannerButton(first, "Undo", undo, "plain", state.can_undo, for_undo),
                self._rewind_button(second, for_hint),
                BannerButton(
                    third, shuffle, hints.ask_for_shuffle, shuffle_look, can_shuffle, for_shuffle
                ),
            ]
        return [*buttons, Button(CLOSE, "Close", self._close_banner, "link")] if banner else buttons

    def is_moving(self, now: int) -> bool:
        return self.board.is_moving(now)

    def draw(self, canvas: Canvas, run: TimedRun, now: int) -> None:
        board, board_input, hint = self.board, self.board_input, self.hints.hint
        self._elapsed_ms = run.elapsed_ms(now)
        draw_figures(canvas, board, self._elapsed_ms)
        if run.is_paused:
            board.draw_covered(canvas)
        else:
            pointed = board.tile_at(self._context.pointer) if not run.ended else None
            hovered = pointed if pointed in board.free else None
            marked = hint.pair if hint and hint.pair else ()
            board.draw(canvas, now, marked, board_input.selected, board_input.cursor, hovered)
        if board.state.difficulty:  # A ghost may have taken the sidebar.
            at = (TRAY.left + 20, TRAY.top + 32)
            canvas.paragraph(board.state.layout.name, at, 84, 16)
        if banner := self._banner():
            banner.draw(canvas)

    def draw_sidebar(self, canvas: Canvas) -> None:
        if self.board.tray is TRAY:
            draw_reminders(canvas, self.board.state)

    @staticmethod
    def prepare_thumbnails(canvas: Canvas, area: FRect) -> None:
        """A thumbnail has no faces to draw."""

    @staticmethod
    def draw_thumbnail(canvas: Canvas, view: Mapping[str, Any], area: FRect) -> None:
        layout = _layout_of(tuple(map(tuple, view["places"])))
        draw_shape(canvas, layout, mask_of(i for i, face in enumerate(view["faces"]) if face), area)

    def _try_move(self, move: str) -> bool:
        try:
            state = self._play(move)
        except MoveError:  # There is nothing to undo, or the run has just paused or ended.
            return False
        if state.position is not self.board.state.position:
            self._reset_for(state)
        self.board.animate_move(state, self._now)
        return True

    def _reset_for(self, state: SolitaireState) -> None:
        self.clear_selection()
        self.hints = SolitaireHints(state, self._context.tasks, self._try_move)

    def _close_banner(self) -> None:
        if self.hints.is_shuffle_armed:
            self.hints.is_shuffle_armed = False
        else:
            self.hints.is_banner_closed = True

    def _banner(self) -> UndoOrShuffleBanner | None:
        return banner_for(self.board, self.hints, self._elapsed_ms)

    def _rewind_button(self, area: FRect, for_hint: str) -> Button:
        """A rewind's price depends on its length, which only the hint before it tells."""
        state, hints = self.board.state, self.hints
        if hints.hint is None:
            label = self._label("hint", FIND_REWIND)
            return BannerButton(area, label, hints.ask_for_hint, "plain", state.can_undo, for_hint)
        steps = hints.hint.rewind
        price = price_text(rewind_price(state, steps, self._elapsed_ms)) if steps else ""
        return BannerButton(area, "Rewind", hints.rewind, "plain", steps > 0, price)

    def _label(self, task: Task, usual: str) -> str:
        return THINKING if self.hints.working_on == task else usual


@lru_cache(maxsize=1)
def _draw_every_face(faces: FaceSet, *widths: int) -> list[pygame.Surface]:
    return [block(face, width, faces, True) for face in GROUP_OF for width in widths]


@lru_cache(maxsize=2)
def _layout_of(places: tuple[tuple[int, ...], ...]) -> Layout:
    return Layout.of("", places)
