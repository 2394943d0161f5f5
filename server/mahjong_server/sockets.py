"""A WebSocket that speaks in messages, and whose other end may vanish at any time."""

from contextlib import suppress

from fastapi import WebSocket, WebSocketDisconnect
from pydantic import BaseModel

HELLO_TIMEOUT_S = 10

# Starlette and uvicorn raise RuntimeError for a send on a socket that has been closed.
_GONE = (WebSocketDisconnect, RuntimeError)


class Socket:
    def __init__(self, websocket: WebSocket) -> None:
        self._websocket = websocket
        self.is_open = True

    async def receive(self) -> str | None:
        """The next frame, or `None` at the end. A binary frame reads as empty, so malformed."""
        event = await self._websocket.receive()
        self.is_open &= event["type"] == "websocket.receive"
        return (event.get("text") or "") if self.is_open else None

    async def send(self, message: BaseModel) -> None:
        if self.is_open:
            with suppress(*_GONE):
                await self._websocket.send_text(message.model_dump_json())

    async def close(self, code: int, reason: str) -> None:
        self.is_open = False
        with suppress(*_GONE):
            await self._websocket.close(code, reason)
