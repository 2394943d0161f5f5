"""A WebSocket that speaks in messages, and whose other end may vanish at any time."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import TypeVar

from fastapi import WebSocket, WebSocketDisconnect
from pydantic import BaseModel, ValidationError

from mahjong_protocol.run_stream import Close
from mahjong_server.storage.database import DatabaseUnavailable

Greeting = TypeVar("Greeting", bound=BaseModel)

HELLO_TIMEOUT_S: float = 10

_log = logging.getLogger(__name__)
# Starlette and uvicorn raise RuntimeError for a send on a socket that has been closed.
_GONE = (WebSocketDisconnect, RuntimeError)


class Refusal(Exception):
    """Carries a close code and its reason."""


class Socket:
    def __init__(self, websocket: WebSocket) -> None:
        self._websocket = websocket
        self.is_open = True

    async def receive(self) -> str | None:
        """The next frame, or `None` at the end. A binary frame reads as empty, so malformed."""
        event = await self._websocket.receive()
        self.is_open &= event["type"] == "websocket.receive"
        return (event.get("text") or "") if self.is_open else None

    async def first_message(self, kind: type[Greeting]) -> Greeting:
        with suppress(TimeoutError, ValidationError):
            async with asyncio.timeout(HELLO_TIMEOUT_S):
                message = kind.model_validate_json(await self.receive() or "")
            if "type" in message.model_fields_set:
                return message
        raise Refusal(Close.BAD_HELLO, "Say hello first.")

    async def send(self, message: BaseModel) -> None:
        if self.is_open:
            with suppress(*_GONE):
                await self._websocket.send_text(message.model_dump_json())

    async def close(self, code: int, reason: str) -> None:
        self.is_open = False
        with suppress(*_GONE):
            await self._websocket.close(code, reason)

    @asynccontextmanager
    async def closing_on_failure(self) -> AsyncIterator[None]:
        try:
            yield
        except Refusal as refusal:
            await self.close(*refusal.args)
        except DatabaseUnavailable as error:
            _log.warning("Dropping a socket, as the database is unavailable: %s", error)
            await self.close(Close.TRY_AGAIN, "The server cannot reach its database.")
        except Exception:
            _log.exception("Dropping a socket after an unexpected failure")
            await self.close(Close.TRY_AGAIN, "The server failed.")
