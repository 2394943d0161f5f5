"""The game's loop: input, then update, then draw, resting whenever nothing moves."""

from collections.abc import Callable
from pathlib import Path
from typing import Self

import pygame

from mahjong_client.api.live_run import monotonic_ms
from mahjong_client.errors import LocalError
from mahjong_client.folders import data_folder
from mahjong_client.private_server import PrivateServer
from mahjong_client.render.canvas import Canvas
from mahjong_client.scenes.connecting import ConnectingScene
from mahjong_client.scenes.doors import LAYOUTS
from mahjong_client.ui.events import Pointer
from mahjong_client.ui.stage import Stage
from mahjong_client.ui.waiting import Waiter
from mahjong_client.ui.window import Window

_FRAME_MS = 8
_ALERT_MS = 2_000


class App:
    def __init__(
        self,
        address: str | None,
        private: PrivateServer,
        first_stop: Callable[[Stage], object] | None = None,
    ) -> None:
        self.window = Window()
        self._last_input_at = 0
        self._waiter = Waiter()
        self.stage = Stage(data_folder(), private, ConnectingScene)
        self.stage.first_stop = first_stop
        self.stage.connect(address or self.stage.preferences.current.server)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.stage.is_closing = True
        try:
            self.stage.unwind_to(0)
        finally:
            self.window.native.destroy()

    def run(self) -> None:
        while not self.stage.is_closing:
            started = monotonic_ms()
            self.frame()
            self._rest(started)

    def frame(self) -> None:
        for event in pygame.event.get():
            self._take(event)
        try:
            self.stage.errands.deliver()
            self.stage.scene.update(monotonic_ms())
        except LocalError as error:
            self.stage.scene.complain(error)
        self.window.take_text(self.stage.scene.typing_area())
        canvas = self.window.canvas()
        self.draw(canvas)
        self.window.show(canvas)

    def draw(self, canvas: Canvas) -> None:
        now = monotonic_ms()
        canvas.chosen_faces = self.stage.preferences.current.tile_faces
        if self.stage.scene.is_overlay:
            self.stage.scenes[-2].draw(canvas, now)
            canvas.dim()
        self.stage.scene.draw(canvas, now)

    def _rest(self, frame_started: int) -> None:
        """Sleep until the picture is due to change. Input cuts the sleep short."""
        due = frame_started + max(_FRAME_MS, self.stage.scene.rest_ms(frame_started))
        while not self.stage.is_closing and (wait := due - monotonic_ms()) > 0:
            is_alert = monotonic_ms() < self._last_input_at + _ALERT_MS
            event = self._waiter.next_event(wait, is_alert)
            if event.type != pygame.NOEVENT:
                self._take(event)
                due = min(due, frame_started + _FRAME_MS)

    def _take(self, event: pygame.Event) -> None:
        if event.type in (pygame.QUIT, pygame.WINDOWCLOSE):
            self.stage.is_closing = True
        elif event.type in (pygame.WINDOWMINIMIZED, pygame.WINDOWHIDDEN):
            self.stage.is_minimised = True
        elif event.type in (pygame.WINDOWRESTORED, pygame.WINDOWSHOWN, pygame.WINDOWFOCUSGAINED):
            self.stage.is_minimised = False
        elif event.type == pygame.DROPFILE:
            self._open_file(Path(event.file))
        elif (read := self.window.read(event)) is not None:
            self._last_input_at = monotonic_ms()
            if isinstance(read, Pointer):
                self.stage.pointer = read.at
            if self.stage.scene.is_listening:
                self.stage.scene.handle(read, monotonic_ms())

    def _open_file(self, path: Path) -> None:
        stage = self.stage
        if isinstance(stage.scenes[0], ConnectingScene) or stage.session.player is None:
            stage.first_stop = lambda _: LAYOUTS.open(stage, path)
        else:
            LAYOUTS.open(stage, path)
