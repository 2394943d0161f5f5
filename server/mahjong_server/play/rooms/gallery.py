"""The sockets that look at rooms. Each sends the latest state at its own pace."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from mahjong_protocol.room_stream import Progress, RoomHello, RoomNews
from mahjong_protocol.rooms import Room
from mahjong_protocol.run_stream import Close
from mahjong_server.infra import limits
from mahjong_server.infra.clock import Clock, to_datetime
from mahjong_server.infra.sockets import Refusal, Socket
from mahjong_server.play.rooms.contest import Watcher
from mahjong_server.play.rooms.feed import Feed, Viewer
from mahjong_server.play.rooms.queries import with_code
from mahjong_server.play.rooms.views import RoomView, RoomViews
from mahjong_server.players.service import Accounts


class Gallery:
    def __init__(
        self,
        accounts: Accounts,
        views: RoomViews,
        new_feed: Callable[[RoomView], Feed],
        clock: Clock,
    ) -> None:
        self._accounts = accounts
        self._views = views
        self._new_feed = new_feed
        self._clock = clock
        self._feeds: dict[int, tuple[Feed, asyncio.Task[None]]] = {}

    async def serve(self, socket: Socket, code: str) -> None:
        async with socket.closing_on_failure():
            hello = await socket.first_message(RoomHello)
            player = await self._accounts.recognise(hello.token) if hello.token else None
            view = await self._views.of(with_code(code))
            viewer = Viewer(player.id if player else None)
            with self._watching(view, viewer, player.name if player else None) as feed:
                telling = asyncio.create_task(self._keep_told(socket, feed, viewer))
                try:
                    while await socket.receive() is not None:
                        pass
                finally:
                    telling.cancel()

    @contextmanager
    def _watching(self, view: RoomView, viewer: Viewer, viewer_name: str | None) -> Iterator[Feed]:
        if view.id not in self._feeds:
            feed = self._new_feed(view)
            self._feeds[view.id] = feed, asyncio.create_task(feed.follow_forever())
        feed, following = self._feeds[view.id]
        is_member = any(member.name == viewer_name for member in view.room.members)
        if len(feed.viewers) >= limits.VIEWERS_PER_ROOM + (view.room.capacity if is_member else 0):
            raise Refusal(Close.TRY_AGAIN, "Too many are watching this room.")
        feed.admit(viewer)
        try:
            yield feed
        finally:
            feed.viewers.remove(viewer)
            if not feed.viewers:
                following.cancel()
                del self._feeds[view.id]

    async def _keep_told(self, socket: Socket, feed: Feed, viewer: Viewer) -> None:
        told_room: Room | None = None
        told_watcher: Watcher | None = None
        told_seqs: dict[str, int] = {}
        async with socket.closing_on_failure():
            while True:
                await viewer.is_behind.wait()
                viewer.is_behind.clear()
                if feed.has_closed:
                    raise Refusal(Close.NOT_FOUND, "The room has closed.")
                room, watcher = feed.view.room, feed.watcher
                if room is not told_room and room != told_room:
                    await socket.send(RoomNews(now=to_datetime(self._clock()), room=room))
                told_room = room
                if watcher is None or room.round is None:
                    continue
                if watcher is not told_watcher:
                    told_watcher, told_seqs = watcher, {}
                    if viewer.player_id and (go := await watcher.summons(viewer.player_id)):
                        await socket.send(go)
                if moved := [
                    g for g in watcher.glimpses.values() if g.seq != told_seqs.get(g.name)
                ]:
                    told_seqs |= {glimpse.name: glimpse.seq for glimpse in moved}
                    await socket.send(Progress(round=room.round.number, players=moved))
