"""Input, in the page's coordinates."""

from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeAlias

from mahjong_client.render.canvas import Point


class PointerEvent(NamedTuple):
    action: Literal["press", "move", "release"]
    at: Point


@dataclass(frozen=True, slots=True, eq=False)
class KeyPress:
    """Never equal to another: ask `is_key`, or match on the fields that matter."""

    code: int
    shift: bool = False
    command: bool = False
    """Ctrl, or ⌘ on a Mac."""
    is_repeat: bool = False
    on_qwerty: int | None = None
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


def is_key(event: Input, code: int, *, command: bool = False) -> bool:
    """Whether this key has just gone down, with or without Shift. Holding it counts once."""
    if not isinstance(event, KeyPress) or event.is_repeat:
        return False
    return event.code == code and event.command == command
