"""Input, in the page's coordinates."""

from typing import Literal, NamedTuple, TypeAlias

from mahjong_client.render.canvas import Point


class Pointer(NamedTuple):
    action: Literal["press", "move", "release"]
    at: Point


class Key(NamedTuple):
    code: int
    shift: bool = False
    command: bool = False
    """Ctrl, or ⌘ on a Mac."""
    is_repeat: bool = False


class Typed(NamedTuple):
    text: str


class Scroll(NamedTuple):
    steps: int
    """Positive is upwards."""


Input: TypeAlias = Pointer | Key | Typed | Scroll
