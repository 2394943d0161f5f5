"""uvicorn's WebSocket protocol, with a way for the app to take a text frame as it is parsed.

Queueing a frame, pausing the transport and waking a task cost more than judging a move does. The
way is offered as an ASGI extension, so the app still works under a server that lacks it.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.frames import Frame
from websockets.http11 import Request

EXTENSION = "mahjong.direct_frames"


@dataclass(slots=True)
class Hatch:
    take: Callable[[bytes], bool] | None = None
    """A frame that it declines reaches the app in the usual way, and none overtakes it."""


class DirectFrames(WebSocketsSansIOProtocol):
    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self._hatch = Hatch()

    def handle_connect(self, event: Request) -> None:
        super().handle_connect(event)
        if not self.close_sent:
            self.scope["extensions"][EXTENSION] = {"hatch": self._hatch}

    def handle_text(self, event: Frame) -> None:
        take = self._hatch.take
        is_next = event.fin and self.queue.empty() and not self.close_sent
        if not (take and is_next and take(bytes(event.data))):
            super().handle_text(event)
