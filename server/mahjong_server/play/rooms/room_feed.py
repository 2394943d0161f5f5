"""What a room's own socket is sent: the room, and in a race every racer's board."""

import asyncio
from functools import partial

from mahjong_protocol.room_stream import Progress, RoomUpdate
from mahjong_protocol.run_stream import Close
from mahjong_server.infra.clock import Clock, to_datetime
from mahjong_server.infra.problems import Problem
from mahjong_server.infra.pubsub import PubSub
from mahjong_server.play.rooms.contest import RoundWatcher
from mahjong_server.play.rooms.feed import Feed
from mahjong_server.play.rooms.queries import open_with_id
from mahjong_server.play.rooms.service import RoomService
from mahjong_server.play.rooms.subscriber import FeedSubscriber
from mahjong_server.play.rooms.views import RoomView, RoomViews

_SHORTEST_GAP_S = 0.1


class RoomFeed(Feed):
    """Sends only the latest state, so a slow subscriber skips steps."""

    def __init__(
        self, room_id: int, views: RoomViews, rooms: RoomService, pubsub: PubSub, clock: Clock
    ) -> None:
        super().__init__(room_id, rooms, pubsub, clock)
        self._views = views
        self._view: RoomView | None = None
        self._watcher: RoundWatcher | None = None

    async def step(self) -> None:
        if self.subscribers:  # Or a busy race would keep waking a feed that nobody follows.
            await self._refresh()
            await asyncio.sleep(_SHORTEST_GAP_S)

    async def _read_room(self) -> int | None:
        try:
            view = await self._views.of(open_with_id(self.room_id))
        except Problem:
            self._view = self._watcher = None
            return None
        watcher, round_id = self._watcher, view.dealt_round_id
        if self._view is None or round_id != self._view.dealt_round_id:
            watcher = self._views.watch(view)
        if watcher and await watcher.catch_up():
            self.invalidate()
        # Together, so that no socket sees one round's boards under another round's number.
        self._view, self._watcher = view, watcher
        return round_id if watcher else None

    async def _read_moves(self) -> None:
        if self._watcher and await self._watcher.catch_up():
            self.invalidate()

    def _publish(self) -> None:
        for subscriber in self.subscribers:
            subscriber.when_caught_up(partial(self._send_changes, subscriber))

    def _send_changes(self, subscriber: FeedSubscriber) -> None:
        if self._view is None:
            subscriber.close(Close.NOT_FOUND, "The room has closed.")
            return
        room, round_id, watcher = self._view.room, self._view.dealt_round_id, self._watcher
        if subscriber.record_change("room", room):
            subscriber.send(RoomUpdate(now=to_datetime(self._clock()), room=room))
        if watcher is None or room.round is None:
            return
        is_new_round = subscriber.record_change("round", round_id)
        if is_new_round and (go := watcher.go_message(subscriber.player_id)):
            subscriber.send(go)
        if moved := [
            board
            for name, board in watcher.boards.items()
            if subscriber.record_change(("board", name), (round_id, board.seq))
        ]:
            subscriber.send(Progress(round=room.round.number, players=moved))
