"""Reading a room's state and sending it to its sockets, for races and tables alike."""

import time
from abc import abstractmethod
from collections.abc import Collection
from contextlib import ExitStack
from typing import Protocol

from mahjong_server.infra.clock import Clock
from mahjong_server.infra.pubsub import PubSub, room_topic, round_topic
from mahjong_server.play.rooms.polling import PollingLoop
from mahjong_server.play.rooms.subscriber import FeedSubscriber

_MARK_PRESENT_EVERY_MS = 4_000
_KEEP_RUNNING_IF_DUE_S = 5


class Attendance(Protocol):
    async def mark_present(self, room_id: int, player_ids: Collection[int]) -> None: ...


class Feed(PollingLoop):
    """Keeps a copy of one room's stored state current, and publishes it to subscribers.

    It owns nothing, so every process may have one for the same room.
    """

    def __init__(self, room_id: int, rooms: Attendance, pubsub: PubSub, clock: Clock) -> None:
        super().__init__(clock)
        self.subscribers: set[FeedSubscriber] = set()
        self.room_id = room_id
        self._rooms = rooms
        self._pubsub = pubsub
        self._round_subscription = ExitStack()
        self._reload_at = 0.0
        self._has_new_moves = False
        self._marked_present: set[int] = set()
        self._marked_at = 0

    @abstractmethod
    async def _read_room(self) -> int | None:
        """Read the whole state. Returns the id of the round whose moves it shows, if any."""

    @abstractmethod
    async def _read_moves(self) -> None:
        """Read only the moves added since, and `invalidate` if they changed more than a board."""

    @abstractmethod
    def _publish(self) -> None:
        """Queue for each subscriber whatever it may see and has not been sent."""

    async def run(self) -> None:
        topic = room_topic(self.room_id)
        with self._round_subscription, self._pubsub.listening(topic, self.invalidate):
            await super().run()

    def invalidate(self) -> None:
        """Have the whole state read again."""
        self._reload_at = 0
        self._woken.set()

    async def _refresh(self) -> None:
        has_new_moves, self._has_new_moves = self._has_new_moves, False
        if has_new_moves:
            await self._read_moves()
        if time.monotonic() >= self._reload_at:
            await self._reload()
        elif has_new_moves:
            self._publish()

    async def _reload(self) -> None:
        self._reload_at = time.monotonic() + self.poll_s
        await self._mark_present()
        round_id = await self._read_room()
        self._round_subscription.close()
        if round_id:
            listening = self._pubsub.listening(round_topic(round_id), self._on_new_moves)
            self._round_subscription.enter_context(listening)
        self._publish()

    def _on_new_moves(self) -> None:
        self._has_new_moves = True
        self._woken.set()

    async def _mark_present(self) -> None:
        now = self._clock()
        connected = {each.player_id for each in self.subscribers if each.player_id}
        is_stale = now - self._marked_at >= _MARK_PRESENT_EVERY_MS
        if connected and (is_stale or connected - self._marked_present):
            await self._rooms.mark_present(self.room_id, connected)
            self._marked_present, self._marked_at = connected, now

    def _can_stop(self, due_in_s: float) -> bool:
        return not (self.subscribers or self._woken.is_set() or due_in_s < _KEEP_RUNNING_IF_DUE_S)
