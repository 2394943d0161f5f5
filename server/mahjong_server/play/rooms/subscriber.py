"""One socket's share of a feed."""

import asyncio
from collections.abc import Callable, Hashable

from pydantic import BaseModel

from mahjong_protocol.run_stream import Close
from mahjong_server.infra import limits
from mahjong_server.infra.sockets import Socket, SocketRefusal
from mahjong_server.infra.turns import let_others_run

_UNSENT = object()


class _Comparisons:
    """Remembers the last comparison of two messages, since each of a room's watchers makes it."""

    def __init__(self) -> None:
        self._last: tuple[object, object, bool] = None, None, False

    def differ(self, previous: object, value: object) -> bool:
        if not isinstance(value, BaseModel):
            return previous != value
        last = self._last
        if last[0] is not previous or last[1] is not value:
            last = self._last = previous, value, previous is not value and previous != value
        return last[2]


_comparisons = _Comparisons()


class FeedSubscriber:
    """Queues a socket's messages, so that a slow socket delays nobody."""

    def __init__(self, player_id: int | None, token_hash: str | None = None) -> None:
        self.player_id = player_id
        self.token_hash = token_hash
        self.socket_number: int | None = None  # At a table, once it has been welcomed.
        self.change_count = 0
        self._latest: dict[Hashable, object] = {}
        self._outbox: asyncio.Queue[BaseModel | SocketRefusal] = asyncio.Queue()
        self._is_closing = False
        self._deferred: Callable[[], None] | None = None

    def record_change(self, key: Hashable, value: object) -> bool:
        """Remember `value`. Returns whether it differs from the last under `key`."""
        previous, self._latest[key] = self._latest.get(key, _UNSENT), value
        has_changed = _comparisons.differ(previous, value)
        self.change_count += has_changed
        return has_changed

    def send(self, message: BaseModel) -> None:
        if self._outbox.qsize() >= limits.UNREAD_PER_SOCKET:
            self.close(Close.TRY_AGAIN, "The socket fell too far behind.")
        if not self._is_closing:
            self._outbox.put_nowait(message)

    def close(self, code: Close, reason: str) -> None:
        """Close the socket after what is already queued."""
        if not self._is_closing:
            self._is_closing = True
            self._outbox.put_nowait(SocketRefusal(code, reason))

    def when_caught_up(self, action: Callable[[], None]) -> None:
        """Call `action` once the queue is empty, in place of any that is still waiting."""
        self._deferred = None if self._outbox.empty() else action
        if self._deferred is None:
            action()

    async def send_forever(self, socket: Socket) -> None:
        async with socket.closing_on_failure():
            while not isinstance(message := await self._outbox.get(), SocketRefusal):
                await let_others_run()  # Hundreds of one asker's sockets can be woken together.
                await socket.send(message)
                if self._deferred:
                    self.when_caught_up(self._deferred)
            raise message
