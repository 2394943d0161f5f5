"""The base class of every screen, and the stack of those that are open."""

from collections.abc import Callable, Sequence
from typing import TypeVar

import pygame
from pygame import FRect

from mahjong_client.errors import LocalError
from mahjong_client.render import theme
from mahjong_client.render.canvas import PAGE, Canvas, Point
from mahjong_client.render.sound import Cue
from mahjong_client.render.text import Style
from mahjong_client.ui.context import AppContext
from mahjong_client.ui.controls import Button, Control
from mahjong_client.ui.events import Input, KeyPress, PointerEvent, WheelScroll
from mahjong_client.ui.text_field import TextField

Answer = TypeVar("Answer")

MARGIN = 64
BODY = FRect(MARGIN, 112, PAGE.width - 2 * MARGIN, 632)
"""Where a titled screen's cards go."""


class Screen:
    """Draws itself and its controls, moves the keyboard's focus, and runs background tasks."""

    title = ""
    is_overlay = False
    accepts_input = True
    stack: "ScreenStack"
    """Set when the screen is pushed."""

    def __init__(self, context: AppContext) -> None:
        self.context = context
        self.navigator = context.navigator
        self.error_text: str | None = None
        self.is_busy = False
        self.focus: FRect | None = None
        """The area of the control that the keyboard acts on."""
        self._pressed: FRect | None = None
        self._latest_task = object()

    def enter(self) -> None:
        """The screen has come to the top, for the first time or again."""

    def cover(self) -> None:
        """Another screen is about to go on top."""

    def leave(self) -> None:
        """The screen has left the stack."""

    def update(self, now: int) -> None:
        """Called before each frame."""

    def dismisses_dialogs(self) -> bool:
        """Whether something has happened that should close a dialog over this screen."""
        return False

    def never_ignores(self, event: Input) -> bool:
        """Whether this is handled even while `accepts_input` is false."""
        return False

    def ms_until_redraw(self, now: int) -> int:
        """How long until the picture changes by itself. Zero during an animation."""
        return 1_000

    def controls(self) -> Sequence[Control]:
        return []

    def paint(self, canvas: Canvas, now: int) -> None:
        """Draw all that lies under the controls."""

    def back(self) -> None:
        self.navigator.go_back()

    def show_dialog(self, dialog: "Screen") -> None:
        """For an overlay of this screen's own. Other screens are opened by the navigator."""
        self.stack.push(dialog)

    def turn_page(self, pages: int) -> None:
        """The wheel, Page Up or Page Down. 1 is a page down, and -1 a page up."""

    def back_button(self) -> Button:
        return Button(FRect(MARGIN, 42, 104, 44), "← Back", self.back)

    def draw(self, canvas: Canvas, now: int) -> None:
        if self.title:
            canvas.text(self.title, (PAGE.centerx, 64), 38, style=Style.DISPLAY, align="centre")
        self.paint(canvas, now)
        controls = self.controls()
        hovered = _control_at(self.context.pointer, controls) if self is self.stack.top else None
        for control in controls:
            is_hovered = hovered is not None and control.area == hovered.area
            control.draw(canvas, is_hovered, control.area == self.focus)
        if self.error_text:
            self.draw_error(canvas, self.error_text)

    def draw_error(self, canvas: Canvas, error_text: str) -> None:
        canvas.text(error_text, (PAGE.centerx, 772), 16, theme.CORAL, align="centre", fit=1220)

    def run_task(
        self,
        work: Callable[[], Answer],
        then: Callable[[Answer], object],
        failed: Callable[[Exception], object] | None = None,
    ) -> None:
        """Do `work` off the window's thread. Only the latest answer is used, and only if on top."""
        task = self._latest_task = object()
        self.is_busy = True

        def is_wanted() -> bool:
            if task is not self._latest_task:
                return False
            self.is_busy, self.error_text = False, None
            return self is self.stack.top

        self.context.tasks.start(
            work,
            lambda answer: is_wanted() and then(answer),
            lambda error: is_wanted() and (failed or self.show_error)(error),
        )

    def show_error(self, error: Exception) -> None:
        self.error_text = str(error)

    def typing_area(self) -> FRect | None:
        return self.focus if isinstance(self._focused(), TextField) else None

    def handle(self, event: Input, now: int) -> None:
        focused = self._focused()
        if isinstance(focused, TextField) and focused.handle(event):
            return
        match event:
            case PointerEvent("press", at):
                pressed = _control_at(at, self.controls())
                self._pressed = pressed.area if pressed else None
                if isinstance(pressed, TextField) or not isinstance(focused, TextField):
                    self.focus = pressed.area if isinstance(pressed, TextField) else None
            case PointerEvent("release", at):
                released = _control_at(at, self.controls()) if self._pressed else None
                if released and released.area == self._pressed:
                    self._activate(released)
                self._pressed = None
            case KeyPress(pygame.K_TAB, shift=backwards):
                self._move_focus(-1 if backwards else 1)
            case KeyPress(pygame.K_DOWN | pygame.K_RIGHT):
                self._move_focus(1)
            case KeyPress(pygame.K_UP | pygame.K_LEFT):
                self._move_focus(-1)
            case KeyPress(pygame.K_RETURN | pygame.K_SPACE):
                if chosen := focused or self._primary():
                    self._activate(chosen)
            case WheelScroll(steps):
                self.turn_page(-1 if steps > 0 else 1)
            case KeyPress(pygame.K_PAGEUP | pygame.K_PAGEDOWN as code):
                self.turn_page(1 if code == pygame.K_PAGEDOWN else -1)
            case KeyPress(pygame.K_ESCAPE):
                self.back()

    def _usable(self) -> list[Control]:
        return [control for control in self.controls() if control.enabled]

    def _focused(self) -> Control | None:
        usable = self._usable() if self.focus else ()
        return next((control for control in usable if control.area == self.focus), None)

    def _primary(self) -> Control | None:
        buttons = (control for control in self._usable() if isinstance(control, Button))
        return next((button for button in buttons if button.look == "primary"), None)

    def _activate(self, control: Control) -> None:
        self.context.sounds.play(Cue.CLICK)
        try:
            control.activate()
        except LocalError as error:
            self.show_error(error)

    def _move_focus(self, step: int) -> None:
        areas = [control.area for control in self._usable()]
        if self.focus is not None and self.focus in areas:
            self.focus = areas[(areas.index(self.focus) + step) % len(areas)]
        elif areas:
            self.focus = areas[0 if step > 0 else -1]


class ScreenStack:
    """The open screens, Home first. Only the top one is updated and given input."""

    def __init__(self) -> None:
        self.screens: list[Screen] = []

    @property
    def top(self) -> Screen:
        return self.screens[-1]

    @property
    def below_top(self) -> Screen:
        return self.screens[-2]

    def push(self, screen: Screen) -> None:
        if self.screens:
            self.top.cover()
        screen.stack = self
        self.screens.append(screen)
        screen.enter()

    def pop(self) -> None:
        if len(self.screens) > 1:
            self.unwind_to(len(self.screens) - 1)
            self.top.enter()

    def pop_to_first(self) -> None:
        self.unwind_to(1)
        self.top.enter()

    def replace(self, screen: Screen) -> None:
        self.unwind_to(len(self.screens) - 1)
        self.push(screen)

    def reset(self, screen: Screen) -> None:
        self.unwind_to(0)
        self.push(screen)

    def unwind_to(self, depth: int) -> None:
        """Close screens until `depth` remain, without entering the one left on top."""
        while len(self.screens) > depth:
            self.screens.pop().leave()


def _control_at(point: Point, controls: Sequence[Control]) -> Control | None:
    return next((c for c in controls if c.enabled and c.area.collidepoint(point)), None)
