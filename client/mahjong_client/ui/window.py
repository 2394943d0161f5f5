"""The window, and what the system tells it."""

import os

import pygame

from mahjong_client.errors import LocalError
from mahjong_client.render.canvas import PAGE, Canvas, Point
from mahjong_client.render.repainting import Repainter
from mahjong_client.render.tiles import icon_surface
from mahjong_client.ui.events import Input, Key, Pointer, Scroll, Typed

_NO_DISPLAY = (
    "There is no display to open the game on. Run it from a desktop, "
    "or try `mahjong-race bot` and `mahjong-race top`, which need none."
)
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
        # The click that focuses the window is a move too.
        os.environ.setdefault("SDL_MOUSE_FOCUS_CLICKTHROUGH", "1")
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
        self._held: set[int] = set()
        self._repainter = Repainter()

    def canvas(self) -> Canvas:
        return Canvas(self.native.get_surface().size)

    def show(self, canvas: Canvas) -> None:
        if self._repainter.paint(self.native.get_surface(), canvas.background(), canvas.strokes):
            self.native.flip()

    def read(self, event: pygame.Event) -> Input | None:
        match event.type:
            case pygame.MOUSEBUTTONDOWN if event.button == pygame.BUTTON_LEFT:
                return Pointer("press", self._on_page(event.pos))
            case pygame.MOUSEBUTTONUP if event.button == pygame.BUTTON_LEFT:
                return Pointer("release", self._on_page(event.pos))
            case pygame.MOUSEMOTION:
                return Pointer("move", self._on_page(event.pos))
            case pygame.MOUSEWHEEL if event.y:
                return Scroll(event.y)
            case pygame.KEYUP:
                self._held.discard(event.key)
            case pygame.KEYDOWN if event.key not in self._held & _NEVER_REPEATED:
                is_repeat = event.key in self._held
                self._held.add(event.key)
                code = pygame.K_RETURN if event.key == pygame.K_KP_ENTER else event.key
                command = event.mod & (pygame.KMOD_CTRL | pygame.KMOD_GUI)
                return Key(code, bool(event.mod & pygame.KMOD_SHIFT), bool(command), is_repeat)
            case pygame.TEXTINPUT:
                return Typed(event.text)
            case kind if kind in _PICTURE_LOST:
                self._repainter.forget()
        return None

    def _on_page(self, position: Point) -> Point:
        canvas = self.canvas()
        density = canvas.size[0] / self.native.size[0]  # Pixels to a point, as on Retina.
        return canvas.to_page((position[0] * density, position[1] * density))
