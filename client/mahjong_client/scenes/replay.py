"""Watching a run again."""

from functools import partial

import pygame
from pygame import FRect

from mahjong_client.api import Run
from mahjong_client.api.live_run import monotonic_ms
from mahjong_client.downloads import save_download
from mahjong_client.render import theme
from mahjong_client.render.canvas import PAGE, Canvas
from mahjong_client.render.text import Style
from mahjong_client.scenes.coach.scene import CoachScene
from mahjong_client.scenes.replays.cards import (
    BACK,
    RETRY,
    controls_row,
    draw_controls_card,
    draw_failure,
    draw_notice,
    draw_player,
    draw_waiting,
)
from mahjong_client.scenes.replays.playback import SPEEDS, Playback
from mahjong_client.scenes.replays.retrying import TRY_AGAIN, try_again
from mahjong_client.scenes.replays.story import Story
from mahjong_client.scenes.replays.viewer import Viewer
from mahjong_client.scenes.run_titles import run_title
from mahjong_client.ui.controls import Button, side_by_side
from mahjong_client.ui.events import Input, Key, Pointer
from mahjong_client.ui.scene import Scene
from mahjong_client.ui.stage import Stage
from mahjong_protocol.replays import file_name_of

_SKIP_MS = 10_000


class ReplayScene(Scene):
    def __init__(self, stage: Stage, run_id: str) -> None:
        super().__init__(stage)
        self.viewer: Viewer | None = None
        self._run_id = run_id
        self._notice: str | None = None

    def enter(self) -> None:
        if self.viewer is None:
            self.trouble, client = None, self.stage.session.client
            self.ask(lambda: Playback(Story.of(client.run(self._run_id))), self._show)

    def update(self, now: int) -> None:
        if self.viewer:
            self.viewer.advance(now)

    def rest_ms(self, now: int) -> int:
        return self.viewer.rest_ms(now) if self.viewer else 1_000

    def controls(self) -> list[Button]:
        back = Button(BACK, "← Back", self.back)
        if self.viewer is None:
            retry = Button(RETRY, "Try again", self.enter, "primary")
            return [back, retry] if self.trouble else [back]
        playback, (run, steps, _) = self.viewer.playback, self.viewer.playback.story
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
                FRect(1016, 26, 110, 40), "Coach", partial(self._coach, playback), enabled=is_over
            ),
            Button(FRect(1138, 26, 110, 40), "Save", partial(self._save, run), enabled=is_over),
            back,
        ]

    def handle(self, event: Input, now: int) -> None:
        if self.viewer:
            self.viewer.advance(now)  # Or a pause's idle time would count as played.
            if isinstance(event, Key) or (isinstance(event, Pointer) and event.action == "press"):
                self._notice = self.trouble = None
            if self.viewer.scrubber.handle(event) or _steer(self.viewer.playback, event):
                return
        super().handle(event, now)

    def paint(self, canvas: Canvas, now: int) -> None:
        if self.viewer is None:
            draw_waiting(canvas, "" if self.trouble else "Fetching the replay…")
            return
        run = self.viewer.playback.story.run
        self.viewer.draw(canvas, now)
        draw_player(canvas, run)
        draw_controls_card(canvas)
        if self._notice:
            draw_notice(canvas, self._notice, theme.JADE)
        elif not self.trouble:
            title = f"Replay · {run_title(run)}"
            canvas.text(title, (PAGE.centerx, 46), 24, theme.IVORY, Style.DISPLAY, "centre", 720)

    def draw_trouble(self, canvas: Canvas, trouble: str) -> None:
        if self.viewer:
            draw_notice(canvas, trouble, theme.CORAL)
        else:
            draw_failure(canvas, "This replay cannot be shown", trouble)

    def _show(self, playback: Playback) -> None:
        self.viewer = Viewer(self.stage, playback, monotonic_ms())

    def _try_again(self, playback: Playback) -> None:
        playback.step(0)
        steps = playback.story.steps  # After a resignation, the position is the one before it.
        try_again(self, self._run_id, steps[min(playback.moves_made, len(steps) - 1)].number)

    def _coach(self, playback: Playback) -> None:
        playback.step(0)
        self.stage.push(CoachScene(self.stage, self._run_id))

    def _save(self, run: Run) -> None:
        client = self.stage.session.client
        self.ask(lambda: save_download(file_name_of(run), client.replay_file(run.id)), self._tell)

    def _tell(self, notice: str) -> None:
        self._notice = notice


def _steer(playback: Playback, event: Input) -> bool:
    """Whether the event was one of the replay's own keys."""
    match event:
        case Key(pygame.K_LEFT | pygame.K_RIGHT as code, shift=is_far):
            direction = 1 if code == pygame.K_RIGHT else -1
            if is_far:
                playback.skip(direction * _SKIP_MS)
            else:
                playback.step(direction)
        case Key(pygame.K_UP | pygame.K_DOWN as code):
            playback.change_speed(1 if code == pygame.K_UP else -1)
        case Key(pygame.K_HOME | pygame.K_END as code):
            playback.seek(1 if code == pygame.K_END else 0)
        case _:
            return False
    return True
