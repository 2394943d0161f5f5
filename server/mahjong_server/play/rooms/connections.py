"""Subscribing sockets to their rooms' feeds."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from contextvars import Context
from typing import Generic, TypeVar

from mahjong_protocol.room_stream import RoomHello
from mahjong_protocol.run_stream import Close
from mahjong_server.infra import limits
from mahjong_server.infra.clock import Clock
from mahjong_server.infra.problems import Problem
from mahjong_server.infra.sockets import Socket, SocketRefusal
from mahjong_server.infra.storage.database import Database
from mahjong_server.infra.storage.transaction import Transaction
from mahjong_server.play.rooms.feed import Feed
from mahjong_server.play.rooms.frame_reader import FrameReader
from mahjong_server.play.rooms.queries import RoomRow, find_room, is_member, with_code
from mahjong_server.play.rooms.subscriber import FeedSubscriber
from mahjong_server.players.signed_in_sockets import SignedInSockets

AnyFeed = TypeVar("AnyFeed", bound=Feed)


class RoomConnections(Generic[AnyFeed]):
    """Serves the sockets that follow rooms, and runs one feed for each room that has any."""

    _FULL = "Too many are watching this room."

    def __init__(
        self,
        database: Database,
        signed_in: SignedInSockets,
        new_feed: Callable[[int], AnyFeed],
        clock: Clock,
    ) -> None:
        self._database = database
        self._signed_in = signed_in
        self._new_feed = new_feed
        self._clock = clock
        self._feeds: dict[int, tuple[AnyFeed, asyncio.Task[None]]] = {}

    async def serve(self, socket: Socket, code: str) -> None:
        async with socket.closing_on_failure():
            hello = await socket.first_message(RoomHello)
            player_id = await self._identify(socket, hello)
            socket.count_hello(player_id)
            async with self._database.read() as connection:
                room, reserved = await self._find(connection, code, player_id)
            self._check_room(room)
            feed = self._open(room.id)
            if len(feed.subscribers) >= limits.VIEWERS_PER_ROOM + reserved:
                raise SocketRefusal(Close.TRY_AGAIN, self._FULL)
            feed.subscribers.add(subscriber := FeedSubscriber(player_id, socket.token_hash))
            sending = asyncio.create_task(subscriber.send_forever(socket))
            frames = FrameReader(socket, self._clock)
            reading = asyncio.create_task(frames.read_forever())
            try:
                await self._listen(socket, frames, feed, subscriber)
            finally:
                reading.cancel()
                sending.cancel()
                feed.subscribers.remove(subscriber)

    async def close(self) -> None:
        cancelled = [task for _, task in self._feeds.values() if task.cancel()]
        await asyncio.gather(*cancelled, return_exceptions=True)

    async def _identify(self, socket: Socket, hello: RoomHello) -> int | None:
        if hello.token:
            return (await self._signed_in.recognise(socket, hello.token)).id
        with suppress(Problem):  # A cookie that is no good leaves its browser a spectator.
            if not hello.anonymous and (token := socket.cookie_token()):
                return (await self._signed_in.recognise(socket, token)).id
        return None

    async def _find(
        self, connection: Transaction, code: str, player_id: int | None
    ) -> tuple[RoomRow, int]:
        """The room, and how many sockets beyond the spectators' it keeps for such a player."""
        room = await find_room(connection, with_code(code))
        belongs = player_id and await is_member(connection, room.id, player_id)
        return room, limits.MEMBERS_SOCKETS_PER_ROOM if belongs else 0

    def _check_room(self, room: RoomRow) -> None:
        """Raises `SocketRefusal` if the room has no socket of this kind."""

    async def _listen(
        self, socket: Socket, frames: FrameReader, feed: AnyFeed, subscriber: FeedSubscriber
    ) -> None:
        feed.invalidate()
        while await frames.next():
            pass  # A room's own socket takes no requests.

    def _open(self, room_id: int) -> AnyFeed:
        if room_id not in self._feeds:
            feed = self._new_feed(room_id)
            # A feed is nobody's own, so it does not inherit the first socket's share.
            self._feeds[room_id] = feed, asyncio.create_task(self._run(feed), context=Context())
        return self._feeds[room_id][0]

    async def _run(self, feed: AnyFeed) -> None:
        try:
            await feed.run()
        finally:
            del self._feeds[feed.room_id]
