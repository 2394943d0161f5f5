"""Subscribing sockets to their rooms' feeds."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Generic, TypeVar

from mahjong_protocol.room_stream import RoomHello
from mahjong_protocol.run_stream import Close
from mahjong_server.infra import limits
from mahjong_server.infra.sockets import Refusal, Socket
from mahjong_server.play.rooms.feed import Feed
from mahjong_server.play.rooms.queries import with_code
from mahjong_server.play.rooms.room_feed import RoomFeed
from mahjong_server.play.rooms.subscriber import FeedSubscriber
from mahjong_server.play.rooms.views import RoomViews
from mahjong_server.players.service import Accounts

AnyFeed = TypeVar("AnyFeed", bound=Feed)


class RunningFeeds(Generic[AnyFeed]):
    """This process's feeds of one kind, by room. Each is started when it is first needed."""

    def __init__(self, new_feed: Callable[[int], AnyFeed]) -> None:
        self._new_feed = new_feed
        self._running: dict[int, tuple[AnyFeed, asyncio.Task[None]]] = {}

    def open(self, room_id: int) -> AnyFeed:
        if room_id not in self._running:
            feed = self._new_feed(room_id)
            self._running[room_id] = feed, asyncio.create_task(self._run(room_id, feed))
        return self._running[room_id][0]

    async def close(self) -> None:
        tasks = [task for _, task in self._running.values()]
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    async def _run(self, room_id: int, feed: AnyFeed) -> None:
        try:
            await feed.run()
        finally:
            del self._running[room_id]


@contextmanager
def subscribed(socket: Socket, feed: Feed, player_id: int | None) -> Iterator[FeedSubscriber]:
    subscriber = FeedSubscriber(player_id)
    feed.subscribers.add(subscriber)
    sending = asyncio.create_task(subscriber.send_forever(socket))
    try:
        yield subscriber
    finally:
        sending.cancel()
        feed.unsubscribe(subscriber)


class RoomConnections:
    """Serves rooms' own sockets, on which only the server speaks after the hello."""

    def __init__(self, accounts: Accounts, views: RoomViews, feeds: RunningFeeds[RoomFeed]) -> None:
        self._accounts = accounts
        self._views = views
        self._feeds = feeds

    async def serve(self, socket: Socket, code: str) -> None:
        async with socket.closing_on_failure():
            hello = await socket.first_message(RoomHello)
            player = await self._accounts.recognise(hello.token) if hello.token else None
            room_id, room, _ = await self._views.of(with_code(code))
            is_member = player and any(member.name == player.name for member in room.members)
            feed, reserved = self._feeds.open(room_id), room.capacity if is_member else 0
            if len(feed.subscribers) >= limits.VIEWERS_PER_ROOM + reserved:
                raise Refusal(Close.TRY_AGAIN, "Too many are watching this room.")
            with subscribed(socket, feed, player.id if player else None):
                feed.invalidate()
                while await socket.receive() is not None:
                    pass
