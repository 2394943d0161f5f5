"""The screen of a run in progress: the game's view, under a title with Leave and Resign."""

from contextlib import suppress
from functools import partial
from typing import Any

import pygame
from pygame import FRect

from mahjong_art.result_words import resigning_cost
from mahjong_client.api import Daily, LiveRun, Run
from mahjong_client.api.live_run import monotonic_ms, timed_run_of
from mahjong_client.games.game_view import Sidebar
from mahjong_client.games.registry import GAME_UIS
from mahjong_client.render import theme
from mahjong_client.render.canvas import PAGE, Canvas
from mahjong_client.render.sound import Cue
from mahjong_client.render.text import Style
from mahjong_client.screens.play.disconnected import RunDisconnectedDialog
from mahjong_client.screens.play.paused import PausedDialog, resume_if_online
from mahjong_client.screens.play.result import ResultDialog
from mahjong_client.screens.shared.run_titles import run_title
from mahjong_client.ui.background_tasks import wake_window
from mahjong_client.ui.confirm_dialog import ConfirmDialog
from mahjong_client.ui.context import AppContext
from mahjong_client.ui.controls import Button
from mahjong_client.ui.events import Input, KeyPress, PointerEvent
from mahjong_client.ui.screen import Screen
from mahjong_engine import MoveError

_OFFLINE = "Reconnecting… Play on: your moves will be sent, and are timed when they arrive."
_TICKS = 3


def open_live_run(context: AppContext, run: Run) -> LiveRun:
    if older := context.session.still_sending.pop(run.id, None):
        older.close()
    earlier = context.preferences.current.unsaved_moves.get(run.id, ())
    return context.session.client.play(run, earlier_moves=earlier, on_change=wake_window)


class PlayScreen(Screen):
    """Shows any game for one player through its `GameView`, and pauses, resigns or leaves."""

    def __init__(self, context: AppContext, live: LiveRun, sidebar: Sidebar) -> None:
        super().__init__(context)
        self.live = live
        self.game_view = GAME_UIS[live.run.game].game_view(
            context, live.state, self._play, monotonic_ms()
        )
        self.game_view.is_practice = live.run.mode == "practice"
        self.daily: Daily | None = None
        self._sidebar = sidebar
        self._seconds_to_look: int | None = None
        self._game = timed_run_of(live).game
        self._resumes_when_uncovered = False
        if live.run.day:
            fetch = partial(context.session.client.daily, live.run.day, game=live.run.game)
            context.tasks.start(fetch, self._set_daily, lambda _: None)

    @property
    def _is_revealed(self) -> bool:
        return self.daily is not None and self.daily.seed is not None

    def enter(self) -> None:
        self.focus = None
        self.game_view.clear_selection()

    def cover(self) -> None:
        self._resumes_when_uncovered = self._pause()

    def leave(self) -> None:
        self._pause()
        context, live, run_id = self.context, self.live, self.live.run.id
        has_unsaved = live.saved_count < len(live.moves) and not self._is_disconnected()
        if has_unsaved and not context.is_closing:
            context.session.still_sending[run_id] = live
        else:
            live.close()
        with context.preferences.edit() as stored:
            stored.unsaved_moves.pop(run_id, None)
            if has_unsaved:
                stored.unsaved_moves[run_id] = live.moves
            if has_unsaved or (context.is_closing and live.result is None):
                stored.sign_ins(context.session.server).interrupted_run = run_id

    def update(self, now: int) -> None:
        self.game_view.show(self.live.state, now)
        self._count_down(now)
        if self.live.status == "offline" or self.context.is_minimised:
            self._pause()
        elif self._resumes_when_uncovered:
            resume_if_online(self.live)
        self._resumes_when_uncovered = False
        if self._is_disconnected():
            self.show_dialog(RunDisconnectedDialog(self.context, self.live, self._reopen))
        elif self.live.is_over and not self.game_view.is_moving(now):
            self.finish()
        elif self.live.is_paused and not self.live.is_over:
            self.show_dialog(PausedDialog(self.context, self.live))

    def dismisses_dialogs(self) -> bool:
        return self.live.result is not None

    def finish(self) -> None:
        self.show_dialog(ResultDialog(self.context, self.live, self._reopen))

    def ms_until_redraw(self, now: int) -> int:
        if (self.live.is_over or self.live.is_paused) and self is not self.stack.top:
            return 1_000
        if self.game_view.is_moving(now):
            return 0
        run, step = timed_run_of(self.live), GAME_UIS[self.live.run.game].clock_step_ms
        return (run.looking_ms(now) or -run.elapsed_ms(now)) % step or step

    def controls(self) -> list[Button]:
        is_open = not self.live.is_over
        return [
            Button(FRect(1016, 26, 110, 40), "Leave", self.ask_to_leave, enabled=is_open),
            Button(FRect(1138, 26, 110, 40), "Resign", self.back, enabled=is_open),
            *self.game_view.buttons(),
            *self._sidebar.buttons(),
        ]

    def back(self) -> None:
        if self.live.is_over:
            return
        question, detail = "Resign this run?", self._cost_of_resigning()
        self.show_dialog(
            ConfirmDialog(self.context, question, detail, "Keep playing", "Resign", self._resign)
        )

    def handle(self, event: Input, now: int) -> None:
        is_for_bar = isinstance(event, KeyPress) and (
            event.code in (pygame.K_TAB, pygame.K_ESCAPE)
            or (event.code in (pygame.K_RETURN, pygame.K_SPACE) and self.focus is not None)
        )
        is_escape = isinstance(event, KeyPress) and event.code == pygame.K_ESCAPE
        if (is_escape or not is_for_bar) and not (self.live.is_over or self.live.is_paused):
            self.game_view.show(self.live.state, now)
            is_for_bar &= not self.game_view.handle(event, now)
        if is_for_bar or isinstance(event, PointerEvent):
            super().handle(event, now)
        else:
            self.focus = None

    def paint(self, canvas: Canvas, now: int) -> None:
        canvas.text(self.context.session.name, (34, 46), 18, style=Style.BOLD, fit=228)
        title, colour = self.headline()
        canvas.text(title, (PAGE.centerx, 46), 24, colour, Style.DISPLAY, "centre", 700)
        self.game_view.draw(canvas, timed_run_of(self.live), now)
        self._sidebar.draw(canvas, self.game_view, now)
        note, colour = self.game_view.controls_hint, theme.MUTED
        if self.live.status == "offline" and not self._game.can_pause:  # Or else it has paused.
            note, colour = self.live.trouble or _OFFLINE, theme.GOLD
        if not self.error_text:
            canvas.text(note, (PAGE.centerx, 772), 15, colour, align="centre", fit=1220)

    def headline(self) -> tuple[str, theme.Colour]:
        return run_title(self.live.run, self._is_revealed), theme.IVORY

    def _play(self, move: str) -> Any:
        self.live.play(move)
        return self.live.state

    def _pause(self) -> bool:
        """Whether there was a clock that could be stopped."""
        with suppress(MoveError):
            if self._game.can_pause:
                self.live.pause()
                return True
        return False

    def _set_daily(self, daily: Daily) -> None:
        self.daily = daily
        # Before that, free help with the deal could be passed to someone yet to play it.
        self.game_view.is_practice = self._is_revealed and not self.live.run.ranked

    def _cost_of_resigning(self) -> str:
        return resigning_cost(self._game, self.live.run.ranked and not self._is_revealed)

    def _resign(self) -> None:
        with suppress(MoveError):  # The run expired while the question was open.
            self.live.resign()

    def _is_disconnected(self) -> bool:
        return self.live.status in ("replaced", "refused")

    def _count_down(self, now: int) -> None:
        run = timed_run_of(self.live)
        looking_ms = None if run.move_count else run.looking_ms(now)
        seconds = None if looking_ms is None else -(-looking_ms // 1000)
        if seconds is not None and seconds <= _TICKS and self._seconds_to_look == seconds + 1:
            self.context.sounds.play(Cue.TICK if seconds else Cue.GO)
        self._seconds_to_look = seconds

    def ask_to_leave(self) -> None:
        detail = "The run stays open for an hour from its start, but its clock does not stop."
        if self._game.can_pause:
            detail = "The clock is stopped, and every move is saved."
            if self.live.run.ranked and not self._is_revealed:
                detail += " To be ranked, finish within an hour of the day’s end."
        leave = self.navigator.go_back
        self.show_dialog(
            ConfirmDialog(self.context, "Leave for now?", detail, "Keep playing", "Leave", leave)
        )

    def _reopen(self, run: Run) -> None:
        """Play `run` in place of this one, from the overlay that is on top."""
        self.stack.unwind_to(self.stack.screens.index(self))
        self.open_again(run)

    def open_again(self, run: Run) -> None:
        self.navigator.open_run(run)
