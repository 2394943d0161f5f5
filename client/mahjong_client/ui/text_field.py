"""One line of text to type in."""

from collections.abc import Callable

import pygame
from pygame import FRect

from mahjong_client.render import theme
from mahjong_client.render.canvas import Canvas
from mahjong_client.ui import clipboard
from mahjong_client.ui.controls import RADIUS
from mahjong_client.ui.events import Input, KeyPress, TextComposing, TextTyped

_LONGEST = 200
_SIZE = 20


class TextField:
    enabled = True

    def __init__(self, area: FRect, label: str, submit: Callable[[], None], text: str = "") -> None:
        self.area = area
        self.label = label
        self.text = text
        self._submit = submit
        self._caret = len(text)
        self._composing = ""
        self._is_all_selected = bool(text)

    def activate(self) -> None:
        self._caret, self._is_all_selected = len(self.text), False

    def handle(self, event: Input) -> bool:
        """Whether the event was for this field."""
        match event:
            case TextComposing(text):
                if text and self._is_all_selected:
                    self._replace(0, 0, "")
                self._composing = text
            case TextTyped(text):
                self._composing = ""
                self._replace(self._caret, self._caret, text)
            case KeyPress(pygame.K_v, command=True):
                self._replace(self._caret, self._caret, clipboard.paste().strip())
            case KeyPress(pygame.K_a, command=True):
                self._is_all_selected = True
            case KeyPress(pygame.K_BACKSPACE, command=whole):
                self._replace(0 if whole else max(0, self._caret - 1), self._caret, "")
            case KeyPress(pygame.K_DELETE):
                self._replace(self._caret, self._caret + 1, "")
            case KeyPress(pygame.K_LEFT | pygame.K_RIGHT | pygame.K_HOME | pygame.K_END as code):
                steps = {pygame.K_LEFT: -1, pygame.K_RIGHT: 1, pygame.K_HOME: -_LONGEST}
                self._caret = min(len(self.text), max(0, self._caret + steps.get(code, _LONGEST)))
                self._is_all_selected = False
            case KeyPress(pygame.K_RETURN):
                self._submit()
            case KeyPress(pygame.K_SPACE):
                pass  # It arrives as text too, and must not press a button.
            case _:
                return False
        return True

    def draw(self, canvas: Canvas, is_hovered: bool, is_focused: bool) -> None:
        border = theme.tint(theme.GOLD) if is_focused else (255, 255, 255, 80 if is_hovered else 50)
        canvas.box(self.area, theme.WELL, border, RADIUS, 2 if is_focused else 1)
        inner, y = self.area.inflate(-32, 0), self.area.centery
        before_caret = self.text[: self._caret] + (self._composing if is_focused else "")
        text = before_caret + self.text[self._caret :]
        to_caret = canvas.width_of(before_caret, _SIZE)
        left = inner.left - max(0, to_caret - inner.width)
        with canvas.clipped(inner.inflate(6, 0)):
            if is_focused and self._is_all_selected and self.text:
                selection = FRect(left, y - 15, canvas.width_of(self.text, _SIZE), 30)
                canvas.box(selection, theme.tint(theme.GOLD, 80), theme.CLEAR, 3)
            shown, colour = (text, theme.IVORY) if text else (self.label, theme.FAINT)
            canvas.text(shown, (left, y), _SIZE, colour)
            if is_focused:
                caret = FRect(left + to_caret - 1, y - 13, 2, 26)
                canvas.box(caret, theme.tint(theme.GOLD), theme.CLEAR, 0)

    def _replace(self, start: int, end: int, text: str) -> None:
        if self._is_all_selected:
            start, end, self._is_all_selected = 0, len(self.text), False
        room = _LONGEST - len(self.text) + len(self.text[start:end])
        text = "".join(c for c in text[:room] if c >= " ")
        self.text = self.text[:start] + text + self.text[end:]
        self._caret = start + len(text)
