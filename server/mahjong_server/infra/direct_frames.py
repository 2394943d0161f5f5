"""uvicorn's WebSocket protocol, with a way for the app to take and send short text frames.

The general parser, the queue and waking a task cost several times more than judging a move. The
way is offered as an ASGI extension, so the app still works under a server that lacks it.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.frames import apply_mask  # type: ignore[attr-defined]
from websockets.http11 import Request

EXTENSION = "mahjong.direct_frames"

# By RFC 6455, a client's short frame is a byte for its kind, one for its length, then a mask.
_WHOLE, _WHOLE_TEXT, _MASKED, _LONGEST_SHORT, _HEADER = 0x80, 0x81, 0x80, 125, 6
_PAID_AT_ONCE = 16


@dataclass(slots=True)
class Hatch:
    take: Callable[[bytes], bool] | None = None
    """A frame that it declines, or fails on, reaches the app in the usual way."""
    pay: Callable[[int], bool] = lambda _: False
    """Whether this many more frames may be offered. They are paid for several at a time."""
    give: Callable[[bytes], bool] = lambda _: False
    """Sends this text at once, or declines, and then it must go in the usual way."""
    paid_for: int = 0
    is_in_use: bool = False

    def takes(self, text: bytes) -> bool:
        if not self.paid_for and self.pay(_PAID_AT_ONCE):
            self.paid_for = _PAID_AT_ONCE
        try:
            is_taken = bool(self.take and self.paid_for and self.take(text))
        except Exception:
            return False
        self.paid_for -= is_taken
        self.is_in_use = is_taken
        return is_taken


class DirectFrames(WebSocketsSansIOProtocol):
    # Slots lie in the object itself. The base's many attributes are each a further trip to memory.
    __slots__ = ("_hatch", "_is_between_frames", "_is_clear", "transport")

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self._hatch = Hatch(give=self._send_if_short)
        self._is_between_frames = False
        self._is_clear = True

    def handle_connect(self, event: Request) -> None:
        super().handle_connect(event)
        if not self.close_sent:
            self.scope["extensions"][EXTENSION] = {"hatch": self._hatch}
            self._is_between_frames = True

    def data_received(self, data: bytes) -> None:
        start, size = 0, len(data)
        while self._is_between_frames and start < size:
            length = data[start + 1] - _MASKED if start + 1 < size else -1
            end = start + _HEADER + length
            if not 0 <= length <= _LONGEST_SHORT or end > size or data[start] < _WHOLE:
                self._is_between_frames = False  # Anything unusual is the parser's, from now on.
                break
            frame, start = data[start:end], end
            is_text = frame[0] == _WHOLE_TEXT
            if not (is_text and self._hatch.takes(apply_mask(frame[_HEADER:], frame[2:_HEADER]))):
                super().data_received(frame)
                if self.transport.is_closing():
                    return
                if not self.queue.empty():
                    self._hatch.take = None  # None may overtake it.
        if start < size:
            super().data_received(data[start:])

    def send_keepalive_ping(self) -> None:
        """Someone who is making moves is plainly there."""
        if self._hatch.is_in_use:
            self._hatch.is_in_use = False
            self.schedule_ping()
        else:
            super().send_keepalive_ping()

    def pause_writing(self) -> None:
        super().pause_writing()
        self._is_clear = False

    def resume_writing(self) -> None:
        super().resume_writing()
        self._is_clear = True

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        # Each is a cycle, which would stay in memory until the next full collection.
        self._hatch.give = Hatch().give
        self.conn.parser.close()

    def _send_if_short(self, text: bytes) -> bool:
        is_clear = self._is_clear and not (self.close_sent or self.transport.is_closing())
        if is_sent := is_clear and len(text) <= _LONGEST_SHORT:
            self.transport.write(bytes((_WHOLE_TEXT, len(text))) + text)
        return is_sent
