"""Opens the window, shows each frame, and turns pygame's events into `Input`."""

import os

import pygame

from mahjong_client.errors import LocalError
from mahjong_client.render.canvas import PAGE, Canvas, Point
from mahjong_client.render.repainting import Repainter
from mahjong_client.render.tiles import icon_surface
from mahjong_client.ui.events import (
    Input,
    KeyPress,
    PointerEvent,
    TextComposing,
    TextTyped,
    WheelScroll,
)

_NO_DISPLAY = (
    "There is no display to open the game on. Run it from a desktop, "
    "or try `mahjong-race bot` and `mahjong-race top`, which need none."
)
_HINTS = {
    "SDL_MOUSE_FOCUS_CLICKTHROUGH": "1",  # The click that focuses the window is a move too.
    "SDL_IME_SHOW_UI": "1",  # Windows would hide an input method's candidates,
    "SDL_WINDOWS_DPI_AWARENESS": "permonitorv2",  # and stretch the picture on a scaled screen.
}
_QWERTY = {pygame.KSCAN_A + number: pygame.K_a + number for number in range(26)}
_SMALLEST = (640, 400)
# A held Enter would otherwise run straight through “Ready?” and spend the ranked attempt.
_NEVER_REPEATED = {pygame.K_RETURN, pygame.K_KP_ENTER, pygame.K_SPACE, pygame.K_ESCAPE}
_PICTURE_LOST = {
    pygame.WINDOWEXPOSED,
    pygame.WINDOWSIZECHANGED,
    pygame.WINDOWDISPLAYCHANGED,
    pygame.RENDER_DEVICE_RESET,
}


def fitting_size(desktop: tuple[int, int]) -> tuple[int, int]:
    """The page's own size, shrunk to fit a small or scaled screen and grown on a dense one."""
    room = min(desktop[0] / PAGE.width, desktop[1] / PAGE.height)
    scale = min(0.9 * room, max(1, 0.7 * room))
    return round(PAGE.width * scale), round(PAGE.height * scale)


class Window:
    def __init__(self) -> None:
        for hint, value in _HINTS.items():
            os.environ.setdefault(hint, value)
        try:
            pygame.display.init()
            # With no screen, SDL falls back to drawing for nobody.
            is_unseen = pygame.display.get_driver() in ("offscreen", "dummy")
            if is_unseen and not os.environ.get("SDL_VIDEODRIVER"):
                raise LocalError(_NO_DISPLAY)
            if pygame.display.get_driver() == "x11":
                # SDL would show each picture through OpenGL, which is slow with no graphics card.
                os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
            size = fitting_size(pygame.display.get_desktop_sizes()[0])
            self.native = pygame.Window("Mahjong Race", size, resizable=True, allow_high_dpi=True)
        except pygame.error as error:
            raise LocalError(_NO_DISPLAY) from error
        self.native.minimum_size = min(size, _SMALLEST)
        self.native.set_icon(icon_surface())
        pygame.key.set_repeat(280, 70)
        pygame.key.stop_text_input()
        pygame.display.set_allow_screensaver(True)
        self._typing_in: pygame.FRect | None = None
        self._held: set[int] = set()
        self._is_full_screen = False
        self._repainter = Repainter()

    def canvas(self) -> Canvas:
        return Canvas(self.native.get_surface().size)

    def show(self, canvas: Canvas) -> None:
        if self._repainter.paint(self.native.get_surface(), canvas.background(), canvas.blits):
            self.native.flip()

    def fill_screen(self, is_wanted: bool) -> None:
        if is_wanted == self._is_full_screen:
            return
        self._is_full_screen = is_wanted
        if is_wanted:
            self.native.set_fullscreen(desktop=True)
        else:
            self.native.set_windowed()
        self._repainter.forget()

    def take_text(self, field: pygame.FRect | None) -> None:
        """Only for a field: at other times an input method would swallow the game's keys."""
        if field == self._typing_in:
            return
        self._typing_in = field
        if field is None:
            pygame.key.stop_text_input()
            return
        (left, top), (right, _) = self._on_page((0, 0)), self._on_page((1, 0))
        place = pygame.Rect([side / (right - left) for side in field.move(-left, -top)])
        pygame.key.start_text_input()
        pygame.key.set_text_input_rect(place)

    def read(self, event: pygame.Event) -> Input | None:
        match event.type:
            case pygame.MOUSEBUTTONDOWN if event.button == pygame.BUTTON_LEFT:
                return PointerEvent("press", self._on_page(event.pos))
            case pygame.MOUSEBUTTONUP if event.button == pygame.BUTTON_LEFT:
                return PointerEvent("release", self._on_page(event.pos))
            case pygame.MOUSEMOTION:
                return PointerEvent("move", self._on_page(event.pos))
            case pygame.MOUSEWHEEL if event.y:
                return WheelScroll(event.y)
            case pygame.KEYUP:
                self._held.discard(event.key)
            case pygame.KEYDOWN if event.key not in self._held & _NEVER_REPEATED:
                is_repeat = event.key in self._held
                self._held.add(event.key)
                return _key(event, is_repeat)
            case pygame.TEXTEDITING:
                return TextComposing(event.text)
            case pygame.TEXTINPUT:
                return TextTyped(event.text)
            case kind if kind in _PICTURE_LOST:
                self._repainter.forget()
        return None

    def _on_page(self, position: Point) -> Point:
        canvas = self.canvas()
        density = canvas.size[0] / self.native.size[0]  # Pixels to a point, as on Retina.
        return canvas.to_page((position[0] * density, position[1] * density))


def _key(event: pygame.Event, is_repeat: bool) -> KeyPress:
    code = pygame.K_RETURN if event.key == pygame.K_KP_ENTER else event.key
    on_qwerty = _QWERTY.get(event.scancode)
    if on_qwerty and not 0 < code < 128:  # A keyboard with no Latin letters, such as Russian.
        code = on_qwerty
    command = event.mod & (pygame.KMOD_CTRL | pygame.KMOD_GUI)
    return KeyPress(code, bool(event.mod & pygame.KMOD_SHIFT), bool(command), is_repeat, on_qwerty)
