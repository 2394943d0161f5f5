"""The whole solitaire table: the board, the player's hands, the help and the figures."""

from collections.abc import Callable, Mapping
from functools import lru_cache, partial
from typing import Any

import pygame
from pygame import FRect

from mahjong_art import FaceSet
from mahjong_client.render.canvas import Canvas
from mahjong_client.scenes.solitaire.adviser import Adviser, Task
from mahjong_client.scenes.solitaire.blocks import block
from mahjong_client.scenes.solitaire.board import TRAY, WIDE_TRAY, Board
from mahjong_client.scenes.solitaire.figures import (
    CLOCK,
    HELP,
    ClockButton,
    draw_figures,
    draw_reminders,
)
from mahjong_client.scenes.solitaire.hands import Hands
from mahjong_client.scenes.solitaire.panel import CLOSE, WAYS_OUT, panel_for
from mahjong_client.scenes.solitaire.picture import draw_shape
from mahjong_client.scenes.solitaire.placement import DAILY_WIDTHS
from mahjong_client.ui.controls import Button, Look, RowButton, side_by_side
from mahjong_client.ui.events import Input, Key, Pointer
from mahjong_client.ui.stage import Stage
from mahjong_engine import MoveError
from mahjong_engine.solitaire.faces import GROUP_OF
from mahjong_engine.solitaire.layout import Layout, mask_of
from mahjong_engine.solitaire.moves import UNDO
from mahjong_engine.solitaire.scoring import HINT_COST, SHUFFLE_COST
from mahjong_engine.solitaire.state import SolitaireState
from mahjong_engine.timed import PAUSE, TimedRun

_WIDEST_BESIDE_SIDEBAR = 20  # In half tiles.


def is_wide(state: SolitaireState) -> bool:
    return state.layout.width > _WIDEST_BESIDE_SIDEBAR


class SolitaireTable:
    is_practice = False
    controls_hint = (
        "Click two free tiles that match.    "
        "Keys: U undo, H hint, S shuffle, P pause, arrows and Space to pick."
    )

    def __init__(
        self, stage: Stage, state: SolitaireState, play: Callable[[str], SolitaireState], now: int
    ) -> None:
        self.board = Board(stage, state, WIDE_TRAY if is_wide(state) else TRAY, now)
        self.board.turn_over(now)
        self.hands = Hands(self.board, stage.sounds, self._try)
        self.adviser = Adviser(state, stage.errands, self._try)
        self._stage = stage
        self._play = play
        self._now = now

    @staticmethod
    def prepare(canvas: Canvas) -> None:
        _draw_every_face(canvas.faces, *map(canvas.pixels, DAILY_WIDTHS))

    def show(self, state: SolitaireState, now: int) -> None:
        self._now = now
        if state.position is not self.board.state.position:
            self._start_afresh(state)
        self.board.show(state)

    def handle(self, event: Input, now: int) -> bool:
        self._now = now
        match event:
            case Pointer("press", at) if self.board.tray.collidepoint(at):
                self.adviser.is_shuffle_armed = False
                self.hands.click(self.board.tile_at(at), now)
            case Key(pygame.K_u | pygame.K_BACKSPACE) | Key(pygame.K_z, command=True):
                self._try(UNDO)
            case Key(pygame.K_h, command=False, is_repeat=False):
                self.adviser.ask_for_hint()
            case Key(pygame.K_s, command=False, is_repeat=False):
                self.adviser.ask_for_shuffle()
            case Key(pygame.K_ESCAPE) if panel_for(self.board, self.adviser):
                self._close_panel()
            case Key(pygame.K_p | pygame.K_ESCAPE, is_repeat=False):
                self._try(PAUSE)
            case Key(code):
                self.hands.key(code, now)
            case _:
                return False
        return True

    def let_go(self) -> None:
        self.hands.selected = None
        self.adviser.drop_work()

    def buttons(self) -> list[Button]:
        state, adviser = self.board.state, self.adviser
        undo, is_open = partial(self._try, UNDO), not state.is_cleared
        shuffle_look: Look = "danger" if adviser.is_shuffle_armed else "plain"
        hint, shuffle = self._label("hint"), self._label("shuffle")
        rows = [FRect(HELP.left, HELP.top + 54 * row, HELP.width, 46) for row in range(3)]
        buttons: list[Button] = [
            RowButton(rows[0], "Undo", undo, enabled=state.can_undo),
            RowButton(rows[1], hint, adviser.ask_for_hint, "plain", is_open, f"−{HINT_COST}"),
            RowButton(
                rows[2], shuffle, adviser.ask_for_shuffle, shuffle_look, is_open, f"−{SHUFFLE_COST}"
            ),
            ClockButton(CLOCK, "Pause", partial(self._try, PAUSE), enabled=is_open),
        ]
        panel = panel_for(self.board, adviser)
        if panel and panel.has_ways_out:
            first, second, third = side_by_side(WAYS_OUT, 3, gap=6)
            can_rewind = state.can_undo and (adviser.hint is None or adviser.hint.rewind > 0)
            buttons += [
                Button(first, "Undo", undo, enabled=state.can_undo),
                Button(second, self._label("rewind"), adviser.ask_for_rewind, enabled=can_rewind),
                Button(
                    third,
                    shuffle,
                    adviser.ask_for_shuffle,
                    shuffle_look,
                    not adviser.has_no_shuffle,
                ),
            ]
        return [*buttons, Button(CLOSE, "Close", self._close_panel, "link")] if panel else buttons

    def is_moving(self, now: int) -> bool:
        return self.board.is_moving(now)

    def draw(self, canvas: Canvas, run: TimedRun, now: int) -> None:
        board, hands, hint = self.board, self.hands, self.adviser.hint
        draw_figures(canvas, board, run.elapsed_ms(now))
        if run.is_paused:
            board.draw_covered(canvas)
        else:
            pointed = board.tile_at(self._stage.pointer) if not run.ended else None
            hovered = pointed if pointed in board.free else None
            marked = hint.pair if hint and hint.pair else ()
            board.draw(canvas, now, marked, hands.selected, hands.cursor, hovered)
        if board.state.difficulty:  # A ghost may have taken the sidebar.
            at = (TRAY.left + 20, TRAY.top + 32)
            canvas.paragraph(board.state.layout.name, at, 84, 16)
        if panel := panel_for(board, self.adviser):
            panel.draw(canvas)

    def draw_sidebar(self, canvas: Canvas) -> None:
        if self.board.tray is TRAY:
            draw_reminders(canvas, self.board.state)

    @staticmethod
    def prepare_glimpses(canvas: Canvas, area: FRect) -> None:
        """A glimpse has no faces to draw."""

    @staticmethod
    def draw_glimpse(canvas: Canvas, view: Mapping[str, Any], area: FRect) -> None:
        layout = _layout_of(tuple(map(tuple, view["places"])))
        draw_shape(canvas, layout, mask_of(i for i, face in enumerate(view["faces"]) if face), area)

    def _try(self, move: str) -> bool:
        try:
            state = self._play(move)
        except MoveError:  # There is nothing to undo, or the run has just paused or ended.
            return False
        if state.position is not self.board.state.position:
            self._start_afresh(state)
        self.board.act_out(state, self._now)
        return True

    def _start_afresh(self, state: SolitaireState) -> None:
        self.let_go()
        self.adviser = Adviser(state, self._stage.errands, self._try)

    def _close_panel(self) -> None:
        if self.adviser.is_shuffle_armed:
            self.adviser.is_shuffle_armed = False
        else:
            self.adviser.is_panel_closed = True

    def _label(self, task: Task) -> str:
        return "Thinking…" if self.adviser.working_on == task else task.capitalize()


@lru_cache(maxsize=1)
def _draw_every_face(faces: FaceSet, *widths: int) -> list[pygame.Surface]:
    return [block(face, width, faces, True) for face in GROUP_OF for width in widths]


@lru_cache(maxsize=2)
def _layout_of(places: tuple[tuple[int, ...], ...]) -> Layout:
    return Layout.of("", places)
