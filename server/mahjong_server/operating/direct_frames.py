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
_WHOLE_TEXT, _MASKED, _LONGEST_SHORT, _HEADER = 0x81, 0x80, 125, 6


@dataclass(slots=True)
class Hatch:
    take: Callable[[bytes], bool] | None = None
    """A frame that it declines reaches the app in the usual way, and none overtakes it."""
    give: Callable[[bytes], bool] = lambda _: False
    """Sends this text at once, or declines, and then it must go in the usual way."""


class DirectFrames(WebSocketsSansIOProtocol):
    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self._hatch = Hatch(give=self._send_if_short)
        self._is_between_frames = False

    def handle_connect(self, event: Request) -> None:
        super().handle_connect(event)
        if not self.close_sent:
            self.scope["extensions"][EXTENSION] = {"hatch": self._hatch}
            self._is_between_frames = True

    def data_received(self, data: bytes) -> None:
        start = 0
        while self._is_between_frames and start < len(data):
            length = data[start + 1] - _MASKED if start + 1 < len(data) else -1
            end = start + _HEADER + length
            if not 0 <= length <= _LONGEST_SHORT or end > len(data) or self.close_sent:
                self._is_between_frames = False  # Anything unusual is the parser's, from now on.
                break
            frame, start, take = data[start:end], end, self._hatch.take
            is_next = frame[0] == _WHOLE_TEXT and self.queue.empty() and not self.frames
            if not (take and is_next and take(apply_mask(frame[_HEADER:], frame[2:_HEADER]))):
                super().data_received(frame)
        if start < len(data) and not self.transport.is_closing():
            super().data_received(data[start:])

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        # Each is a cycle, which would stay in memory until the next full collection.
        self._hatch.give = Hatch().give
        self.conn.parser.close()

    def _send_if_short(self, text: bytes) -> bool:
        is_clear = self.writable.is_set() and not (self.close_sent or self.transport.is_closing())
        if is_sent := is_clear and len(text) <= _LONGEST_SHORT:
            self.transport.write(bytes((_WHOLE_TEXT, len(text))) + text)
        return is_sent
