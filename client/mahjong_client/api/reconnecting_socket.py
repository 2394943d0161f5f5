"""A WebSocket on a thread of its own, which reconnects by itself and never blocks its caller."""

import asyncio
import logging
import threading
import time
from asyncio import FIRST_COMPLETED
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import Any, Literal, Protocol, Self, TypeAlias

from pydantic import BaseModel
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed, InvalidStatus

from mahjong_client.api.errors import Unreachable
from mahjong_client.api.proxies import is_encrypted, proxy_for
from mahjong_client.api.socket_attempts import FAILURES, first_to_open, pause_between_attempts
from mahjong_client.api.transport import tls_context
from mahjong_protocol.run_stream import Close

Status: TypeAlias = Literal["connecting", "online", "offline", "replaced", "refused", "closed"]

_FINAL_CLOSES = {Close.BAD_HELLO, Close.NOT_YOURS, Close.NOT_FOUND, Close.REPLACED}
_FIRST_PAUSE_S = 0.05
_ASK_AGAIN_S = 1.0  # So that a handler can send heartbeats.
_QUIET_S, _QUIET_WHILE_WAITING_S = 1.0, 0.2
"""How long a socket may bring nothing before it is pinged."""
_PONG_S = 0.3
"""How much longer than usual a pong may take before another socket is tried."""
_OFFLINE_AFTER_S = 1.0

# Without a handler, the library would print a traceback for each dropped connection.
_log = logging.getLogger(__name__)
_log.addHandler(logging.NullHandler())


class SocketHandler(Protocol):
    """Decides what to send, and reads what comes. It does no I/O, and runs under the lock."""

    @property
    def is_over(self) -> bool: ...

    @property
    def is_waiting(self) -> bool:
        """Whether the server has yet to answer something that the player did."""

    def on_connect(self) -> None:
        """A new connection has opened."""

    def outgoing(self) -> Sequence[BaseModel]:
        """What to send now. Each message is handed over once."""

    def receive(self, frame: str | bytes) -> None: ...


class ReconnectingSocket:
    def __init__(
        self, url: str, handler: SocketHandler, on_change: Callable[[], None] | None
    ) -> None:
        self.status: Status = "connecting"
        self.trouble: str | None = None
        self.lock = threading.Condition()
        self._url = url
        self._handler = handler
        self._on_change = on_change
        self._heard_at = 0.0
        self._replacement: ClientConnection | None = None
        self._has_outgoing = asyncio.Event()
        self._runner = asyncio.Runner(loop_factory=asyncio.new_event_loop)
        self._loop = self._runner.get_loop()
        self._task = self._loop.create_task(self._stay_connected())
        self._thread = threading.Thread(target=self._run, name="mahjong-socket", daemon=True)
        self._thread.start()

    @property
    def has_ended(self) -> bool:
        return self.status in ("replaced", "refused", "closed")

    def flush(self) -> None:
        """The handler has something new to send."""
        self._call_soon(self._has_outgoing.set)

    def close(self) -> None:
        self._call_soon(self._task.cancel)

    def _call_soon(self, callback: Callable[[], object]) -> None:
        with suppress(RuntimeError):  # The loop has ended, and there is no one left to tell.
            self._loop.call_soon_threadsafe(callback)

    def _run(self) -> None:
        try:
            with self._runner, suppress(asyncio.CancelledError):
                self._loop.run_until_complete(self._task)
        finally:
            if not self.has_ended:
                self._report("closed", self.trouble)

    async def _stay_connected(self) -> None:
        while not self._handler.is_over:
            socket, self._replacement = self._replacement or await self._open(), None
            try:
                await self._exchange_messages(socket)
            except FAILURES as error:
                close = error.rcvd if isinstance(error, ConnectionClosed) else None
                if close and close.code in _FINAL_CLOSES:
                    is_replaced = close.code == Close.REPLACED
                    self._report("replaced" if is_replaced else "refused", close.reason)
                    return
                was_online = self.status == "online"
                self._report("offline")
                if not self._replacement:
                    await (
                        asyncio.sleep(_FIRST_PAUSE_S) if was_online else pause_between_attempts()
                    )
            finally:
                await socket.close()

    async def _open(self) -> ClientConnection:
        return await first_to_open(
            partial(_connect, self._url), lambda why: self._report("offline", _upgrade_trouble(why))
        )

    async def _exchange_messages(self, socket: ClientConnection) -> None:
        with self.lock:
            self._handler.on_connect()
        self._heard_at = time.monotonic()
        sending = asyncio.create_task(self._keep_sending(socket))
        watching = asyncio.create_task(self._replace_if_silent(socket))
        try:
            while not self._handler.is_over:
                frame = await socket.recv()
                self._heard_at = time.monotonic()
                with self.lock:
                    self._handler.receive(frame)
                self._has_outgoing.set()
                self._report("online")
        finally:
            sending.cancel()
            watching.cancel()

    async def _replace_if_silent(self, socket: ClientConnection) -> None:
        """By pings, which every version of the server answers."""
        with suppress(ConnectionClosed):
            while not self._replacement:
                await asyncio.sleep(_QUIET_WHILE_WAITING_S)
                allowed = _QUIET_WHILE_WAITING_S if self._handler.is_waiting else _QUIET_S
                if time.monotonic() - self._heard_at >= allowed:
                    pong = asyncio.ensure_future(await socket.ping())
                    await asyncio.wait([pong], timeout=_PONG_S + min(socket.latency, _QUIET_S))
                    if not pong.done():
                        self._replacement = await self._open_unless(pong)
                    self._heard_at = time.monotonic()
            socket.transport.abort()

    async def _open_unless(self, pong: asyncio.Future[float]) -> ClientConnection | None:
        """A socket that is only slow answers before a new one can open, and so is kept."""
        status, opening = self.status, asyncio.create_task(self._open())
        either: list[asyncio.Future[Any]] = [pong, opening]
        try:
            await asyncio.wait(either, timeout=_OFFLINE_AFTER_S, return_when=FIRST_COMPLETED)
            if not (pong.done() or opening.done()):
                self._report("offline")
                await asyncio.wait(either, return_when=FIRST_COMPLETED)
        finally:
            opening.cancel()
        if not pong.done():
            return opening.result()
        if opening.done():
            opening.result().transport.abort()
        if status == "online":
            self._report(status)
        return None

    async def _keep_sending(self, socket: ClientConnection) -> None:
        with suppress(ConnectionClosed):  # The listening side sees it too, and reconnects.
            while True:
                self._has_outgoing.clear()
                with self.lock:
                    messages = self._handler.outgoing()
                for message in messages:
                    await socket.send(message.model_dump_json())
                with suppress(TimeoutError):
                    # Not `wait_for`, which can swallow a cancel and leave this task running.
                    async with asyncio.timeout(_ASK_AGAIN_S):
                        await self._has_outgoing.wait()

    def _report(self, status: Status, trouble: str | None = None) -> None:
        with self.lock:
            self.status, self.trouble = status, trouble
            self.lock.notify_all()
        if self._on_change:
            self._on_change()


class LiveConnection:
    """The base of `LiveRun`, `LiveRoom` and `LiveTable`: a socket's status, and closing it."""

    _socket: ReconnectingSocket

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def status(self) -> Status:
        return self._socket.status

    @property
    def trouble(self) -> str | None:
        """Why the connection failed, where there is more to say than `status` does."""
        return self._socket.trouble

    def close(self) -> None:
        """Hang up. A run stays open, a room keeps the place for a minute, and a table the seat."""
        self._socket.close()

    def _wait(self, condition: Callable[[], object], timeout: float | None, failure: str) -> None:
        with self._socket.lock:
            self._socket.lock.wait_for(lambda: condition() or self._socket.has_ended, timeout)
            if not condition():
                raise Unreachable(self.trouble or failure)


def check_upgrade(url: str) -> None:
    """Raise `Unreachable` unless a socket opens at `url`."""

    async def try_connecting() -> None:
        async with _connect(url):
            pass

    try:
        asyncio.run(try_connecting())
    except FAILURES as error:
        advice = "The server does not take a live connection. Try again in a moment."
        raise Unreachable(_upgrade_trouble(error) or advice) from error


def _connect(url: str) -> connect:
    proxy = proxy_for(url)
    proxy_tls: dict[str, Any] = {"proxy_ssl": tls_context()} if is_encrypted(proxy) else {}
    return connect(
        url,
        ssl=tls_context() if url.startswith("wss:") else None,
        proxy=proxy,
        **proxy_tls,
        compression=None,
        open_timeout=5,
        close_timeout=1,
        ping_interval=None,
        logger=_log,
    )


def _upgrade_trouble(error: Exception) -> str | None:
    if not isinstance(error, InvalidStatus) or error.response.status_code >= 500:
        return None
    return (
        f"The WebSocket upgrade was refused (HTTP {error.response.status_code}). "
        "Ask the server's host to let upgrades through its proxy."
    )
