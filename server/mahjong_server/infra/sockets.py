"""Accepts WebSockets, limits their frames, and closes them with a reason on failure."""

import asyncio
import logging
import time
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from http import HTTPStatus
from typing import TypeVar

from fastapi import WebSocket, WebSocketDisconnect
from pydantic import BaseModel, ValidationError

from mahjong_protocol.run_stream import Close
from mahjong_server.infra import limits, session_cookie
from mahjong_server.infra.problems import Problem
from mahjong_server.infra.rate_limits import address_of
from mahjong_server.infra.shares import Share, Shares
from mahjong_server.infra.storage.database import DatabaseUnavailable
from mahjong_server.infra.storage.live_tokens import SignedOut
from mahjong_server.infra.turns import let_others_run, work_for

Greeting = TypeVar("Greeting", bound=BaseModel)

_REASON_BYTES = 123  # All that a close frame holds.
_log = logging.getLogger(__name__)
# Starlette and uvicorn raise RuntimeError for a send on a socket that has been closed.
_GONE = (WebSocketDisconnect, RuntimeError)


class SocketRefusal(Exception):
    """Carries a close code and its reason."""


class Socket:
    def __init__(self, websocket: WebSocket, silent: Counter[str], shares: Shares) -> None:
        self.is_open = True
        self.token_hash: str | None = None  # Once its hello has been recognised.
        self._websocket = websocket
        self._silent = silent
        self._shares = shares
        self._share: Share | None = None
        self._allowance: float = limits.FRAMES_AT_ONCE
        self._charged_at = time.monotonic()
        self._frame_count = 0

    def cookie_token(self) -> str:
        """What a `hello` without a token stands for."""
        return session_cookie.cookie_token(self._websocket)

    def count_hello(self, player_id: int | None) -> None:
        """Count the socket against its player's share, or a spectator's against their address."""
        share = self._shares.enter(player_id or address_of(self._websocket), "sockets")
        share.allowance("sockets").take_one("sockets")
        if self._share is None:
            if share.open_sockets >= (most := share.limit(limits.OPEN_SOCKETS)):
                raise SocketRefusal(Close.TOO_FAST, f"You have {most} sockets open already.")
            self._share = share
            share.open_sockets += 1
            serving = asyncio.current_task()
            assert serving
            serving.add_done_callback(self._leave_share)

    def _leave_share(self, _: object) -> None:
        assert self._share
        self._share.open_sockets -= 1
        self._share.allowance("sockets").charge(self._frame_count / limits.FRAMES_PER_REQUEST)

    def charge(self, frames: int) -> None:
        """The allowance refills steadily, and is large, so that a reconnect can send a game."""
        now = time.monotonic()
        refilled = self._allowance + (now - self._charged_at) * limits.FRAMES_PER_SECOND
        self._allowance, self._charged_at = min(limits.FRAMES_AT_ONCE, refilled), now
        if self._allowance < frames:
            raise SocketRefusal(Close.TOO_FAST, "Too many frames.")
        self._allowance -= frames

    async def receive(self) -> str | None:
        """The next frame, or `None` at the end. A binary frame reads as empty, so malformed."""
        await let_others_run()  # Frames that have already come are read with no wait.
        event = await self._websocket.receive()
        self._frame_count += 1
        self.charge(1)
        self.is_open &= event["type"] == "websocket.receive"
        return (event.get("text") or "") if self.is_open else None

    async def first_message(self, kind: type[Greeting]) -> Greeting:
        address = address_of(self._websocket)
        if self._silent[address] >= limits.SILENT_SOCKETS_PER_ADDRESS:
            raise SocketRefusal(
                Close.TOO_FAST, "Too many sockets from this address have not said hello."
            )
        self._silent[address] += 1
        try:
            with suppress(TimeoutError, ValidationError):
                async with asyncio.timeout(limits.HELLO_TIMEOUT_S):
                    message = kind.model_validate_json(await self.receive() or "")
                if "type" in message.model_fields_set:
                    return message
            raise SocketRefusal(Close.BAD_HELLO, "Say hello first.")
        finally:
            self._silent[address] -= 1
            if not self._silent[address]:
                del self._silent[address]

    async def send(self, message: BaseModel) -> None:
        if self.is_open:
            with suppress(*_GONE):
                await self._websocket.send_text(message.model_dump_json())

    async def close(self, code: int, reason: str) -> None:
        self.is_open = False
        with suppress(*_GONE):
            await self._websocket.close(
                code, reason.encode()[:_REASON_BYTES].decode(errors="ignore")
            )

    @asynccontextmanager
    async def closing_on_failure(self) -> AsyncIterator[None]:
        try:
            yield
        except Exception as failure:
            await self.close_for(failure)

    async def close_for(self, failure: Exception) -> None:
        if isinstance(failure, SocketRefusal):
            await self.close(*failure.args)
        elif isinstance(failure, Problem) and failure.code.status == HTTPStatus.TOO_MANY_REQUESTS:
            await self.close(Close.TOO_FAST, failure.detail)
        elif isinstance(failure, Problem):
            is_missing = failure.code.status == HTTPStatus.NOT_FOUND
            await self.close(Close.NOT_FOUND if is_missing else Close.BAD_HELLO, failure.detail)
        elif isinstance(failure, SignedOut):
            await self.close(Close.BAD_HELLO, "This sign-in has ended. Sign in again.")
        elif isinstance(failure, DatabaseUnavailable):
            _log.warning("Dropping a socket, as the database is unavailable: %s", failure)
            await self.close(Close.TRY_AGAIN, "The server cannot reach its database.")
        else:
            _log.error("Dropping a socket after an unexpected failure", exc_info=failure)
            await self.close(Close.TRY_AGAIN, "The server failed.")


class SocketAcceptor:
    """Accepts sockets, and counts by address those that have yet to say hello."""

    def __init__(self, shares: Shares) -> None:
        self._shares = shares
        self._silent: Counter[str] = Counter()

    async def accept(self, websocket: WebSocket) -> Socket:
        work_for(address_of(websocket))
        await let_others_run()
        await websocket.accept()
        return Socket(websocket, self._silent, self._shares)
