"""One room, kept current in one process for as long as any socket there is looking at it."""

import asyncio
import time
from collections.abc import Mapping
from contextlib import ExitStack

from mahjong_server.infra import background
from mahjong_server.infra.problems import Problem
from mahjong_server.infra.pubsub import PubSub, room_topic, round_topic, wait_for_notice
from mahjong_server.play.rooms.contest import Contest, Watcher
from mahjong_server.play.rooms.lobby import Lobby
from mahjong_server.play.rooms.queries import with_code
from mahjong_server.play.rooms.views import RoomView, RoomViews

_SHORTEST_GAP_S = 0.1
_LONGEST_GAP_S = 1.0
_ROLL_CALL_S = 4.0


class Viewer:
    def __init__(self, player_id: int | None) -> None:
        self.player_id = player_id
        self.is_behind = asyncio.Event()


class Feed:
    """It only marks viewers as behind, and never sends, so no socket can hold it up."""

    def __init__(
        self,
        view: RoomView,
        views: RoomViews,
        lobby: Lobby,
        contests: Mapping[str, Contest],
        pubsub: PubSub,
    ) -> None:
        self.view = view
        self.watcher: Watcher | None = None
        self.viewers: set[Viewer] = set()
        self.has_closed = False
        self._views = views
        self._lobby = lobby
        self._contest = contests[view.room.game]
        self._pubsub = pubsub
        self._heard = asyncio.Event()
        self._watched_round_id: int | None = None
        self._round_news = ExitStack()
        self._reread_at = self._roll_call_at = 0.0

    def admit(self, viewer: Viewer) -> None:
        self.viewers.add(viewer)
        if viewer.player_id:
            self._roll_call_at = 0
        self._hear_of_room()

    async def follow_forever(self) -> None:
        with self._round_news, self._pubsub.listening(room_topic(self.view.id), self._hear_of_room):
            while True:
                await background.do_once([self._refresh])
                await asyncio.sleep(_SHORTEST_GAP_S)
                await wait_for_notice(self._heard, _LONGEST_GAP_S)

    def _hear_of_room(self) -> None:
        self._reread_at = 0
        self._heard.set()

    async def _refresh(self) -> None:
        if time.monotonic() >= self._roll_call_at:
            self._roll_call_at = time.monotonic() + _ROLL_CALL_S
            if present := {viewer.player_id for viewer in self.viewers if viewer.player_id}:
                await self._lobby.mark_present(self.view.id, present)
        if self.watcher and self.view.room.phase == "playing":
            finished_before = self.watcher.finished_count
            await self.watcher.catch_up()
            if self.watcher.finished_count != finished_before:
                self._reread_at = 0
        if time.monotonic() >= self._reread_at:
            self._reread_at = time.monotonic() + _LONGEST_GAP_S
            await self._reread()
        for viewer in self.viewers:
            viewer.is_behind.set()

    async def _reread(self) -> None:
        try:
            view = await self._views.of(with_code(self.view.room.code))
        except Problem:
            self.has_closed = True
            return
        is_new_round = view.dealt_round_id != self._watched_round_id
        watcher = self.watcher
        if is_new_round:
            watcher = self._contest.watch(view.dealt_round_id) if view.dealt_round_id else None
        if watcher and (is_new_round or view.room.phase != self.view.room.phase):
            await watcher.catch_up()
        # Together, so that no socket sees one round's boards under another round's number.
        self.view, self.watcher, self._watched_round_id = view, watcher, view.dealt_round_id
        if is_new_round:
            self._round_news.close()
            if view.dealt_round_id:
                topic = round_topic(view.dealt_round_id)
                self._round_news.enter_context(self._pubsub.listening(topic, self._heard.set))
