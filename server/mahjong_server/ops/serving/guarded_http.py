"""uvicorn's HTTP protocol, which by itself would wait for ever for a request of any size."""

import asyncio
from typing import Any

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from mahjong_server.infra import limits

_TOO_LARGE = b"HTTP/1.1 431 Request Header Fields Too Large\r\nconnection: close\r\n\r\n"


class GuardedHttp(HttpToolsProtocol):
    _head_bytes: int | None = 0
    """How much has come since the last request ended, until the next one's headers are whole."""
    _giving_up: asyncio.TimerHandle | None = None

    def connection_made(self, transport: Any) -> None:
        super().connection_made(transport)
        self._start_waiting()

    def data_received(self, data: bytes) -> None:
        self._start_waiting()
        if self._head_bytes is not None:
            room = limits.HEAD_BYTES - self._head_bytes
            if len(data) > room:
                self._receive_in_two(data[:room], data[room:])
                return
            self._head_bytes += len(data)
        super().data_received(data)

    def on_headers_complete(self) -> None:
        self._head_bytes = None
        super().on_headers_complete()

    def on_message_complete(self) -> None:
        self._stop_waiting()
        self._head_bytes = 0
        super().on_message_complete()

    def connection_lost(self, exc: Exception | None) -> None:
        self._stop_waiting()
        super().connection_lost(exc)

    def handle_websocket_upgrade(self) -> None:
        self._stop_waiting()
        super().handle_websocket_upgrade()
        del self.parser  # It is in a cycle, which only a full collection would free.

    def _receive_in_two(self, within_the_limit: bytes, rest: bytes) -> None:
        self._head_bytes = limits.HEAD_BYTES
        super().data_received(within_the_limit)
        if self._head_bytes == limits.HEAD_BYTES:
            self.transport.write(_TOO_LARGE)
            self.transport.close()
        elif not self.transport.is_closing():
            self.transport.get_protocol().data_received(rest)  # type: ignore[attr-defined]

    def _start_waiting(self) -> None:
        if self._giving_up is None:
            self._giving_up = self.loop.call_later(limits.REQUEST_TIMEOUT_S, self.transport.close)

    def _stop_waiting(self) -> None:
        if self._giving_up:
            self._giving_up.cancel()
            self._giving_up = None
