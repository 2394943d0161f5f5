"""Input, in the page's coordinates."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple, TypeAlias

from mahjong_client.render.canvas import Point


class PointerEvent(NamedTuple):
    action: Literal["press", "move", "release"]
    at: Point


@dataclass(frozen=True, slots=True)
class KeyPress:
    code: int
    shift: bool = False
    command: bool = False
    """Ctrl, or ⌘ on a Mac."""
    is_repeat: bool = False
    on_qwerty: int | None = field(default=None, compare=False)
    """The letter in this key's place on a QWERTY keyboard. H is H wherever it lies."""


class TextTyped(NamedTuple):
    text: str


class TextComposing(NamedTuple):
    """What an input method has so far, such as the pinyin for a name. It is not yet typed."""

    text: str


class WheelScroll(NamedTuple):
    steps: int
    """Positive is upwards."""


Input: TypeAlias = PointerEvent | KeyPress | TextTyped | TextComposing | WheelScroll
