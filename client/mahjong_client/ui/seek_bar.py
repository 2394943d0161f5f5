"""The bar that is dragged to move through a replay."""

from typing import Protocol

from pygame import FRect

from mahjong_client.render import theme
from mahjong_client.render.canvas import Canvas, Point
from mahjong_client.ui.events import Input, PointerEvent

TRACK = FRect(300, 776, 680, 8)
_REACH = TRACK.inflate(32, 32)


class Seekable(Protocol):
    @property
    def share(self) -> float: ...

    def seek(self, share: float) -> None: ...


class SeekBar:
    def __init__(self, playback: Seekable) -> None:
        self.is_held = False
        self._playback = playback

    def handle(self, event: Input) -> bool:
        """Whether the event was for this bar."""
        match event:
            case PointerEvent("press", at) if _REACH.collidepoint(at):
                self.is_held = True
            case PointerEvent(action, at) if self.is_held:
                self.is_held = action != "release"
            case _:
                return False
        self._playback.seek((at[0] - TRACK.left) / TRACK.width)
        return True

    def draw(self, canvas: Canvas, pointer: Point) -> None:
        share = self._playback.share
        canvas.meter(TRACK, share, theme.GOLD)
        knob = (TRACK.left + share * TRACK.width, TRACK.centery)
        canvas.dot(knob, 12 if self.is_held or _REACH.collidepoint(pointer) else 9, theme.IVORY)
