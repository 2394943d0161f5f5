"""Closes a connection that brings no request in time. uvicorn would wait for its head for ever.

uvicorn's own protocol class is only built and passed asyncio's calls. The timer and the middleware
find each other by the connection's address.
"""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from typing import Any
from weakref import WeakValueDictionary

from starlette.types import ASGIApp, Receive, Scope, Send
from uvicorn.protocols.http.h11_impl import H11Protocol

from mahjong_server.infra import limits
from mahjong_server.ops.serving.small_reads import SmallReads


class TimedConnection(SmallReads):
    """uvicorn's own HTTP protocol, with a timer beside it."""

    def __init__(self, **options: Any) -> None:
        super().__init__(H11Protocol(**options))
        self._requests = 0

    def connection_made(self, transport: Any) -> None:
        if peer := transport.get_extra_info("peername"):
            _connections[peer[:2], transport.get_extra_info("sockname")[:2]] = self
        self._start_timer()
        super().connection_made(transport)

    def connection_lost(self, exc: Exception | None) -> None:
        self._timer.cancel()
        super().connection_lost(exc)

    @contextmanager
    def busy(self) -> Iterator[None]:
        self._timer.cancel()
        self._requests += 1
        try:
            yield
        finally:
            self._requests -= 1
            if not (self._requests or self._transport.is_closing()):
                self._start_timer()

    def _start_timer(self) -> None:
        # It holds this object, which the transport lets go of on becoming a WebSocket.
        self._timer = asyncio.get_running_loop().call_later(limits.REQUEST_TIMEOUT_S, self._close)

    def _close(self) -> None:
        self._transport.close()


_connections: WeakValueDictionary[tuple[object, object], TimedConnection] = WeakValueDictionary()


class MarkConnectionBusy:
    """Stops a connection's timer during a request. It must see the address before any proxy's."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        connection = _connections.get((scope.get("client"), scope.get("server")))
        with connection.busy() if connection else nullcontext():
            await self._app(scope, receive, send)
