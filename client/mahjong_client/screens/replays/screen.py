"""Watching a run again."""

from functools import partial

import pygame
from pygame import FRect

from mahjong_client.api import Run
from mahjong_client.api.live_run import monotonic_ms
from mahjong_client.local.downloads import save_download
from mahjong_client.render import theme
from mahjong_client.render.canvas import PAGE, Canvas
from mahjong_client.render.text import Style
from mahjong_client.screens.replays.display import ReplayDisplay
from mahjong_client.screens.replays.playback import SPEEDS, RunPlayback
from mahjong_client.screens.shared.challenges import challenge_button_label, copy_challenge
from mahjong_client.screens.shared.replay_cards import (
    BACK,
    PLAYER_NAME,
    RETRY,
    controls_row,
    draw_controls_card,
    draw_failure,
    draw_notice,
    draw_player,
    draw_waiting,
)
from mahjong_client.screens.shared.run_timeline import RunTimeline
from mahjong_client.screens.shared.run_titles import run_title
from mahjong_client.screens.shared.try_again import TRY_AGAIN, try_again
from mahjong_client.ui.context import AppContext
from mahjong_client.ui.controls import Button, side_by_side
from mahjong_client.ui.events import Input, KeyPress, PointerEvent
from mahjong_client.ui.rows import RowLink
from mahjong_client.ui.screen import Screen
from mahjong_protocol.replays import file_name_of

_SKIP_MS = 10_000


class ReplayScreen(Screen):
    def __init__(self, context: AppContext, run_id: str) -> None:
        super().__init__(context)
        self.display: ReplayDisplay | None = None
        self._run_id = run_id
        self._notice: str | None = None

    def enter(self) -> None:
        if self.display is None:
            self.error_text, client = None, self.context.session.client
            self.run_task(lambda: RunPlayback(RunTimeline.of(client.run(self._run_id))), self._show)

    def update(self, now: int) -> None:
        if self.display:
            self.display.advance(now)

    def ms_until_redraw(self, now: int) -> int:
        return self.display.ms_until_redraw(now) if self.display else 1_000

    def controls(self) -> list[Button]:
        back = Button(BACK, "← Back", self.back)
        if self.display is None:
            retry = Button(RETRY, "Try again", self.enter, "primary")
            return [back, retry] if self.error_text else [back]
        playback, (run, steps, _) = self.display.playback, self.display.playback.timeline
        label = "Pause" if playback.is_playing else "Watch again" if playback.is_at_end else "Play"
        earlier, later = side_by_side(controls_row(78, 40), 2, gap=8)
        speeds = zip(SPEEDS, side_by_side(controls_row(126, 36), len(SPEEDS), gap=3), strict=True)
        is_over = run.result is not None and not self.is_busy
        is_played_out = playback.is_at_end and run.result and run.result.ended == "played"
        again = partial(self._try_again, playback)
        return [
            Button(controls_row(16, 52), label, playback.toggle, "primary", bool(steps)),
            Button(earlier, "← Step", partial(playback.step, -1)),
            Button(later, "Step →", partial(playback.step, 1)),
            *(
                Button(
                    area,
                    "½×" if speed < 1 else f"{speed}×",
                    partial(setattr, playback, "speed", speed),
                    "chosen" if speed == playback.speed else "plain",
                )
                for speed, area in speeds
            ),
            Button(controls_row(178, 42), TRY_AGAIN, again, enabled=is_over and not is_played_out),
            Button(
                controls_row(226, 42),
                challenge_button_label(self.context, run),
                partial(self._challenge, playback),
                enabled=is_over,
            ),
            RowLink(PLAYER_NAME, run.player, partial(self._profile, playback), enabled=not run.bot),
            Button(
                FRect(1016, 26, 110, 40), "Coach", partial(self._coach, playback), enabled=is_over
            ),
            Button(FRect(1138, 26, 110, 40), "Save", partial(self._save, run), enabled=is_over),
            back,
        ]

    def handle(self, event: Input, now: int) -> None:
        if self.display:
            self.display.advance(now)  # Or a pause's idle time would count as played.
            if isinstance(event, KeyPress) or (
                isinstance(event, PointerEvent) and event.action == "press"
            ):
                self._notice = self.error_text = None
            if self.display.seek_bar.handle(event) or _handle_playback_key(
                self.display.playback, event
            ):
                return
        super().handle(event, now)

    def paint(self, canvas: Canvas, now: int) -> None:
        if self.display is None:
            draw_waiting(canvas, "" if self.error_text else "Fetching the replay…")
            return
        run = self.display.playback.timeline.run
        self.display.draw(canvas, now)
        draw_player(canvas, run)
        draw_controls_card(canvas)
        if self._notice:
            draw_notice(canvas, self._notice, theme.JADE)
        elif not self.error_text:
            title = f"Replay · {run_title(run)}"
            canvas.text(title, (PAGE.centerx, 46), 24, theme.IVORY, Style.DISPLAY, "centre", 720)

    def draw_error(self, canvas: Canvas, error_text: str) -> None:
        if self.display:
            draw_notice(canvas, error_text, theme.CORAL)
        else:
            draw_failure(canvas, "This replay cannot be shown", error_text)

    def _show(self, playback: RunPlayback) -> None:
        self.display = ReplayDisplay(self.context, playback, monotonic_ms())

    def _try_again(self, playback: RunPlayback) -> None:
        playback.step(0)
        steps = playback.timeline.steps  # After a resignation, the position is the one before it.
        try_again(self, self._run_id, steps[min(playback.moves_made, len(steps) - 1)].number)

    def _coach(self, playback: RunPlayback) -> None:
        playback.step(0)
        self.navigator.open_coach(self._run_id)

    def _profile(self, playback: RunPlayback) -> None:
        playback.step(0)
        self.navigator.open_profile(playback.timeline.run.player, playback.timeline.run.game)

    def _challenge(self, playback: RunPlayback) -> None:
        if playback.timeline.run.player == self.context.session.name:
            self._notice = copy_challenge(self.context, self._run_id)
        else:
            playback.step(0)
            self.navigator.open_challenge(self._run_id)

    def _save(self, run: Run) -> None:
        client = self.context.session.client
        self.run_task(
            lambda: save_download(file_name_of(run), client.replay_file(run.id)), self._show_notice
        )

    def _show_notice(self, notice: str) -> None:
        self._notice = notice


def _handle_playback_key(playback: RunPlayback, event: Input) -> bool:
    """Whether the event was one of the replay's own keys."""
    match event:
        case KeyPress(pygame.K_LEFT | pygame.K_RIGHT as code, shift=is_far):
            direction = 1 if code == pygame.K_RIGHT else -1
            if is_far:
                playback.skip(direction * _SKIP_MS)
            else:
                playback.step(direction)
        case KeyPress(pygame.K_UP | pygame.K_DOWN as code):
            playback.change_speed(1 if code == pygame.K_UP else -1)
        case KeyPress(pygame.K_HOME | pygame.K_END as code):
            playback.seek(1 if code == pygame.K_END else 0)
        case _:
            return False
    return True
