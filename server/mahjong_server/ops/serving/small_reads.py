"""Reads each connection a little at a time.

uvicorn parses all that one read brings before anything else can run, and an ordinary read can
bring tens of thousands of frames.
"""

import asyncio
import time
from typing import Any

from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol

_READ_BYTES = 4_096
_REST_FACTOR = 20
_LONGEST_REST_S = 0.2


class SmallReads(asyncio.BufferedProtocol):
    """Passes everything on to one of uvicorn's own protocols."""

    def __init__(self, inner: asyncio.Protocol) -> None:
        self._inner = inner
        self._buffer: bytearray | None = None

    def connection_made(self, transport: Any) -> None:
        self._transport = transport
        self._inner.connection_made(transport)

    def get_buffer(self, sizehint: int) -> bytearray:
        self._buffer = bytearray(_READ_BYTES)  # Not kept between reads, as most sockets are idle.
        return self._buffer

    def buffer_updated(self, nbytes: int) -> None:
        assert self._buffer is not None
        data, self._buffer = bytes(self._buffer[:nbytes]), None
        if nbytes < _READ_BYTES:
            self._inner.data_received(data)
            return
        began_at = time.thread_time()
        self._inner.data_received(data)
        # uvicorn stops reading by itself once it has a message, but not for pings or fragments.
        if self._transport.is_reading():
            self._transport.pause_reading()
            rest_s = min(_LONGEST_REST_S, _REST_FACTOR * (time.thread_time() - began_at))
            asyncio.get_running_loop().call_later(rest_s, self._read_on)

    def pause_writing(self) -> None:
        self._inner.pause_writing()

    def resume_writing(self) -> None:
        self._inner.resume_writing()

    def connection_lost(self, exc: Exception | None) -> None:
        self._inner.connection_lost(exc)

    def _read_on(self) -> None:
        if not self._transport.is_closing():
            self._transport.resume_reading()


class SocketConnection(SmallReads):
    """A connection once it has asked to be a WebSocket."""

    def __init__(self, **options: Any) -> None:
        super().__init__(WebSocketsSansIOProtocol(**options))

    def data_received(self, data: bytes) -> None:
        """How uvicorn hands over the opening request."""
        self._inner.data_received(data)
