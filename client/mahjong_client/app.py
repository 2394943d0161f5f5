"""The main loop: read input, update, draw, and sleep until the next frame is due."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Self

import pygame

from mahjong_client.api.live_run import monotonic_ms
from mahjong_client.errors import LocalError
from mahjong_client.local.folders import data_folder
from mahjong_client.local.private_server import PrivateServer
from mahjong_client.navigation import Navigator
from mahjong_client.render.canvas import Canvas
from mahjong_client.screens.account.connecting import ConnectingScreen
from mahjong_client.screens.navigator import StackNavigator
from mahjong_client.ui.context import AppContext
from mahjong_client.ui.event_waiter import EventWaiter
from mahjong_client.ui.events import PointerEvent, is_key
from mahjong_client.ui.screen import ScreenStack
from mahjong_client.ui.window import Window

_FRAME_MS = 8
_ALERT_MS = 2_000


class App:
    def __init__(
        self,
        address: str | None,
        private: PrivateServer,
        after_sign_in: Callable[[Navigator], object] | None = None,
    ) -> None:
        self.window = Window()
        self._last_input_at = 0
        self._waiter = EventWaiter()
        self.stack = ScreenStack()
        self.context = AppContext(data_folder(), private, partial(StackNavigator, self.stack))
        self.navigator = self.context.navigator
        self.context.after_sign_in = after_sign_in
        self.navigator.connect(address or self.context.preferences.current.server)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.context.is_closing = True
        try:
            self.stack.unwind_to(0)
        finally:
            self.window.native.destroy()

    def run(self) -> None:
        while not self.context.is_closing:
            started = monotonic_ms()
            self.frame()
            self._sleep_until_redraw(started)

    def frame(self) -> None:
        for event in pygame.event.get():
            self._handle_event(event)
        try:
            self.context.tasks.deliver()
            self.stack.top.update(monotonic_ms())
        except LocalError as error:
            self.stack.top.show_error(error)
        self.window.fill_screen(self.context.is_full_screen)
        self.window.take_text(self.stack.top.typing_area())
        canvas = self.window.canvas()
        self.draw(canvas)
        self.window.show(canvas)

    def draw(self, canvas: Canvas) -> None:
        now = monotonic_ms()
        canvas.chosen_faces = self.context.preferences.current.tile_faces
        if self.stack.top.is_overlay:
            self.stack.below_top.draw(canvas, now)
            canvas.dim()
        self.stack.top.draw(canvas, now)

    def _sleep_until_redraw(self, frame_started: int) -> None:
        """Sleep until the picture is due to change. Input cuts the sleep short."""
        due = frame_started + max(_FRAME_MS, self.stack.top.ms_until_redraw(frame_started))
        while not self.context.is_closing and (wait := due - monotonic_ms()) > 0:
            is_alert = monotonic_ms() < self._last_input_at + _ALERT_MS
            event = self._waiter.next_event(wait, is_alert)
            if event.type != pygame.NOEVENT:
                self._handle_event(event)
                due = min(due, frame_started + _FRAME_MS)

    def _handle_event(self, event: pygame.Event) -> None:
        if event.type in (pygame.QUIT, pygame.WINDOWCLOSE):
            self.context.is_closing = True
        elif event.type in (pygame.WINDOWMINIMIZED, pygame.WINDOWHIDDEN):
            self.context.is_minimised = True
        elif event.type in (pygame.WINDOWRESTORED, pygame.WINDOWSHOWN, pygame.WINDOWFOCUSGAINED):
            self.context.is_minimised = False
        elif event.type == pygame.DROPFILE:
            self._open_file(Path(event.file))
        elif (read := self.window.read(event)) is not None:
            self._last_input_at = monotonic_ms()
            if isinstance(read, PointerEvent):
                self.context.pointer = read.at
            if is_key(read, pygame.K_F11):
                self._flip_full_screen()
            elif self.stack.top.accepts_input or self.stack.top.never_ignores(read):
                self.stack.top.handle(read, monotonic_ms())

    def _flip_full_screen(self) -> None:
        try:
            self.context.flip_full_screen()
        except LocalError as error:
            self.stack.top.show_error(error)

    def _open_file(self, path: Path) -> None:
        context = self.context
        if isinstance(self.stack.screens[0], ConnectingScreen) or context.session.player is None:
            context.after_sign_in = lambda navigator: navigator.open_layout_picker(path)
        else:
            self.navigator.open_layout_picker(path)
