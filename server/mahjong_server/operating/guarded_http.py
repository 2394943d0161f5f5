"""uvicorn's HTTP protocol, which by itself would wait for ever for headers of any size."""

import asyncio
from typing import Any

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from mahjong_server import limits

_TOO_LARGE = b"HTTP/1.1 431 Request Header Fields Too Large\r\nconnection: close\r\n\r\n"


class GuardedHttp(HttpToolsProtocol):
    _head_bytes: int | None = 0
    """How much has come of a request line and headers that are not yet whole."""
    _giving_up: asyncio.TimerHandle | None = None

    def connection_made(self, transport: Any) -> None:
        super().connection_made(transport)
        self._wait_for_the_head()

    def data_received(self, data: bytes) -> None:
        was_in_a_head = self._head_bytes is not None
        super().data_received(data)
        if self._head_bytes is not None and not self.transport.is_closing():
            self._head_bytes += len(data) if was_in_a_head else 0
            if self._head_bytes > limits.HEAD_BYTES:
                self.transport.write(_TOO_LARGE)
                self.transport.close()
            self._wait_for_the_head()

    def on_message_begin(self) -> None:
        super().on_message_begin()
        self._head_bytes = self._head_bytes or 0

    def on_headers_complete(self) -> None:
        self._stop_waiting()
        super().on_headers_complete()

    def connection_lost(self, exc: Exception | None) -> None:
        self._stop_waiting()
        super().connection_lost(exc)

    def handle_websocket_upgrade(self) -> None:
        super().handle_websocket_upgrade()
        del self.parser  # It is in a cycle, which only a full collection would free.

    def _wait_for_the_head(self) -> None:
        if self._giving_up is None:
            self._giving_up = self.loop.call_later(limits.HEAD_TIMEOUT_S, self.transport.close)

    def _stop_waiting(self) -> None:
        if self._giving_up:
            self._giving_up.cancel()
        self._head_bytes = self._giving_up = None
