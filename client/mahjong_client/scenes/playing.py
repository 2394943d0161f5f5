"""A run in progress: the game's table, under a bar that names the run and can end it."""

from contextlib import suppress
from functools import partial
from typing import Any

import pygame
from pygame import FRect

from mahjong_client.api import Daily, LiveRun, Run
from mahjong_client.api.live_run import monotonic_ms, timed_run_of
from mahjong_client.render import theme
from mahjong_client.render.canvas import PAGE, Canvas
from mahjong_client.render.sound import Cue
from mahjong_client.render.text import Style
from mahjong_client.scenes.confirm import ConfirmScene
from mahjong_client.scenes.cut_off import CutOffScene
from mahjong_client.scenes.games import SCREENS
from mahjong_client.scenes.ghosts import GhostPanel
from mahjong_client.scenes.paused import PausedScene, resume_if_online
from mahjong_client.scenes.result import ResultScene
from mahjong_client.scenes.run_titles import run_title
from mahjong_client.scenes.table import Sidebar
from mahjong_client.ui.controls import Button
from mahjong_client.ui.errands import wake_window
from mahjong_client.ui.events import Input, Key, Pointer
from mahjong_client.ui.scene import Scene
from mahjong_client.ui.stage import Stage
from mahjong_engine import MoveError

_OFFLINE = "Reconnecting… Play on: your moves will be sent, and are timed when they arrive."
_TICKS = 3


def go_live(stage: Stage, run: Run) -> LiveRun:
    if older := stage.session.still_sending.pop(run.id, None):
        older.close()
    earlier = stage.preferences.current.unsaved_moves.get(run.id, ())
    return stage.session.client.play(run, earlier_moves=earlier, on_change=wake_window)


def open_run(stage: Stage, run: Run) -> "PlayScene":
    live = go_live(stage, run)
    return PlayScene(stage, live, GhostPanel(stage, live))


class PlayScene(Scene):
    def __init__(self, stage: Stage, live: LiveRun, sidebar: Sidebar) -> None:
        super().__init__(stage)
        self.live = live
        self.table = SCREENS[live.run.game].table(stage, live.state, self._play, monotonic_ms())
        self.table.is_practice = live.run.mode == "practice"
        self.daily: Daily | None = None
        self._sidebar = sidebar
        self._seconds_to_look: int | None = None
        self._game = timed_run_of(live).game
        self._resumes_when_uncovered = False
        if live.run.day:
            fetch = partial(stage.session.client.daily, live.run.day, game=live.run.game)
            stage.errands.start(fetch, self._learn_of_day, lambda _: None)

    @property
    def _is_revealed(self) -> bool:
        return self.daily is not None and self.daily.seed is not None

    def enter(self) -> None:
        self.focus = None
        self.table.let_go()

    def cover(self) -> None:
        self._resumes_when_uncovered = self._pause()

    def leave(self) -> None:
        self._pause()
        stage, live, run_id = self.stage, self.live, self.live.run.id
        has_unsaved = live.saved_count < len(live.moves) and not self._is_cut_off()
        if has_unsaved and not stage.is_closing:
            stage.session.still_sending[run_id] = live
        else:
            live.close()
        with stage.preferences.edit() as stored:
            stored.unsaved_moves.pop(run_id, None)
            if has_unsaved:
                stored.unsaved_moves[run_id] = live.moves
            if has_unsaved or (stage.is_closing and live.result is None):
                stored.sign_ins(stage.session.server).interrupted_run = run_id

    def update(self, now: int) -> None:
        self.table.show(self.live.state, now)
        self._count_down(now)
        if self.live.status == "offline" or self.stage.is_minimised:
            self._pause()
        elif self._resumes_when_uncovered:
            resume_if_online(self.live)
        self._resumes_when_uncovered = False
        if self._is_cut_off():
            self.stage.push(CutOffScene(self.stage, self.live, self._reopen))
        elif self.live.is_over and not self.table.is_moving(now):
            self.finish()
        elif self.live.is_paused and not self.live.is_over:
            self.stage.push(PausedScene(self.stage, self.live))

    def needs_the_screen(self) -> bool:
        return self.live.result is not None

    def finish(self) -> None:
        self.stage.push(ResultScene(self.stage, self.live, self._reopen))

    def rest_ms(self, now: int) -> int:
        if (self.live.is_over or self.live.is_paused) and self is not self.stage.scene:
            return 1_000
        if self.table.is_moving(now):
            return 0
        run, step = timed_run_of(self.live), SCREENS[self.live.run.game].clock_step_ms
        return (run.looking_ms(now) or -run.elapsed_ms(now)) % step or step

    def controls(self) -> list[Button]:
        is_open = not self.live.is_over
        return [
            Button(FRect(1016, 26, 110, 40), "Leave", self.ask_to_leave, enabled=is_open),
            Button(FRect(1138, 26, 110, 40), "Resign", self.back, enabled=is_open),
            *self.table.buttons(),
            *self._sidebar.buttons(),
        ]

    def back(self) -> None:
        if self.live.is_over:
            return
        question, detail = "Resign this run?", self._cost_of_resigning()
        self.stage.push(
            ConfirmScene(self.stage, question, detail, "Keep playing", "Resign", self._resign)
        )

    def handle(self, event: Input, now: int) -> None:
        is_for_bar = isinstance(event, Key) and (
            event.code in (pygame.K_TAB, pygame.K_ESCAPE)
            or (event.code in (pygame.K_RETURN, pygame.K_SPACE) and self.focus is not None)
        )
        is_escape = isinstance(event, Key) and event.code == pygame.K_ESCAPE
        if (is_escape or not is_for_bar) and not (self.live.is_over or self.live.is_paused):
            self.table.show(self.live.state, now)
            is_for_bar &= not self.table.handle(event, now)
        if is_for_bar or isinstance(event, Pointer):
            super().handle(event, now)
        else:
            self.focus = None

    def paint(self, canvas: Canvas, now: int) -> None:
        canvas.text(self.stage.session.name, (34, 46), 18, style=Style.BOLD, fit=228)
        title, colour = self.headline()
        canvas.text(title, (PAGE.centerx, 46), 24, colour, Style.DISPLAY, "centre", 700)
        self.table.draw(canvas, timed_run_of(self.live), now)
        self._sidebar.draw(canvas, self.table, now)
        note, colour = self.table.controls_hint, theme.MUTED
        if self.live.status == "offline" and not self._game.can_pause:  # Or else it has paused.
            note, colour = self.live.trouble or _OFFLINE, theme.GOLD
        if not self.trouble:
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

    def _learn_of_day(self, daily: Daily) -> None:
        self.daily = daily
        # Before that, free help with the deal could be passed to someone yet to play it.
        self.table.is_practice = self._is_revealed and not self.live.run.ranked

    def _cost_of_resigning(self) -> str:
        if self.live.run.ranked and not self._is_revealed:
            fate = (
                "rank below every finished run" if self._game.ranks_unfinished else "not be ranked"
            )
            return f"It will {fate}, and it was your one ranked try today."
        if self._game.can_pause:
            return "It will score nothing. To finish it later, choose Leave instead."
        return "Every tile still out is counted, and the clock runs on while you decide."

    def _resign(self) -> None:
        with suppress(MoveError):  # The run expired while the question was open.
            self.live.resign()

    def _is_cut_off(self) -> bool:
        return self.live.status in ("replaced", "refused")

    def _count_down(self, now: int) -> None:
        run = timed_run_of(self.live)
        looking_ms = None if run.move_count else run.looking_ms(now)
        seconds = None if looking_ms is None else -(-looking_ms // 1000)
        if seconds is not None and seconds <= _TICKS and self._seconds_to_look == seconds + 1:
            self.stage.sounds.play(Cue.TICK if seconds else Cue.GO)
        self._seconds_to_look = seconds

    def ask_to_leave(self) -> None:
        detail = "The run stays open for an hour from its start, but its clock does not stop."
        if self._game.can_pause:
            detail = "The clock is stopped, and every move is saved."
            if self.live.run.ranked and not self._is_revealed:
                detail += " To be ranked, finish within an hour of the day’s end."
        stage = self.stage
        stage.push(
            ConfirmScene(stage, "Leave for now?", detail, "Keep playing", "Leave", stage.pop)
        )

    def _reopen(self, run: Run) -> None:
        """Play `run` in place of this one, from the overlay that is on top."""
        self.stage.unwind_to(self.stage.scenes.index(self))
        self.stage.push(self.scene_for(run))

    def scene_for(self, run: Run) -> "PlayScene":
        return open_run(self.stage, run)
