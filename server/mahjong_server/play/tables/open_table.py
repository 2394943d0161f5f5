"""One room's table, kept current in one process while it has sockets there or duties at hand."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress

from mahjong_protocol.run_stream import Close
from mahjong_protocol.table_stream import HandOver, TakeBack, ToTable
from mahjong_server.infra import background
from mahjong_server.infra.clock import Clock
from mahjong_server.infra.pubsub import PubSub, room_topic, wait_for_notice
from mahjong_server.infra.storage.database import AlreadyWritten, Database
from mahjong_server.play.rooms.lobby import Lobby
from mahjong_server.play.tables.duties import deadline_of
from mahjong_server.play.tables.hand import Hand
from mahjong_server.play.tables.judging import Objecting, judged
from mahjong_server.play.tables.queries import caught_up, read_sitting
from mahjong_server.play.tables.scribe import Scribe
from mahjong_server.play.tables.sitting import Sitting
from mahjong_server.play.tables.steward import Steward
from mahjong_server.play.tables.viewer import Viewer

LONGEST_REST_S = 1.0
_WORTH_WAITING_S = 5
_ROLL_CALL_MS = 4_000


class OpenTable:
    """It is a cache, and no owner: it shows only what is stored, and the log's key checks it."""

    def __init__(
        self,
        room_id: int,
        steward: Steward,
        database: Database,
        scribe: Scribe,
        lobby: Lobby,
        pubsub: PubSub,
        clock: Clock,
    ) -> None:
        self.viewers: set[Viewer] = set()
        self._room_id = room_id
        self._topic = f"table:{room_id}"
        self._steward = steward
        self._database = database
        self._scribe = scribe
        self._lobby = lobby
        self._pubsub = pubsub
        self._clock = clock
        self._sitting = Sitting(is_room_open=True, host_id=None, members={})
        self._lock = asyncio.Lock()
        self._heard = asyncio.Event()
        self._reread_at = 0.0
        self._is_behind = False
        self._due_in_s = 0.0

    async def keep(self) -> None:
        """Returns when there is nothing to stay open for."""
        with (
            self._pubsub.listening(room_topic(self._room_id), self._hear_of_room),
            self._pubsub.listening(self._topic, self._hear_of_moves),
        ):
            while True:
                self._due_in_s = _WORTH_WAITING_S
                await background.survive(self._attend())
                if not (self.viewers or self._heard.is_set() or self._due_in_s < _WORTH_WAITING_S):
                    return
                await wait_for_notice(self._heard, min(self._due_in_s, LONGEST_REST_S))

    async def welcome(self, viewer: Viewer) -> None:
        async with self._lock:
            await self._reread()
            if self._sitting.hand:
                back = TakeBack(hand=self._sitting.hand.record.public_id)
                with suppress(Objecting):
                    await self._commit(lambda s: judged(s, viewer.player_id, back, self._clock()))
            viewer.is_welcomed = True
            self._show()
        if viewer.socket_number > 1:
            self._pubsub.pass_on(room_topic(self._room_id))

    async def take(self, viewer: Viewer, request: ToTable, at: int) -> bool:
        """Returns once it is on disk, with whether it was new. Raises `Objecting`."""

        def judge(sitting: Sitting) -> Hand:
            return judged(sitting, viewer.player_id, request, at)

        async with self._lock:
            if not isinstance(request, HandOver):  # The log's key cannot check who is absent.
                with suppress(Objecting):
                    return await self._commit(judge)
            await self._reread()  # It may be this process that is behind.
            return await self._commit(judge)

    def _hear_of_moves(self) -> None:
        self._is_behind = True
        self._heard.set()

    def _hear_of_room(self) -> None:
        self._reread_at = 0
        self._heard.set()

    async def _attend(self) -> None:
        async with self._lock:
            if time.monotonic() >= self._reread_at:
                await self._reread()
            elif self._is_behind:
                await self._catch_up()
        if self._sitting.hand:
            await self._steward.think(self._sitting.hand, self._clock())
        async with self._lock:
            await self._commit(lambda sitting: self._steward.done(sitting, self._clock()))
        if self._sitting.hand and (due := self._steward.next_due(self._sitting.hand)):
            self._due_in_s = (due - self._clock()) / 1000

    async def _commit(self, decide: Callable[[Sitting], Hand | None]) -> bool:
        while (after := decide(self._sitting)) is not (before := self._sitting.hand):
            assert before
            assert after
            try:
                stored = await self._scribe.save(before, after)
            except AlreadyWritten:
                await self._reread()
                if self._sitting.hand and self._sitting.hand.log == before.log:
                    raise  # It was not the log that refused, so trying again would not end.
                continue
            self._steward.notice(before, stored)
            self._pubsub.pass_on(self._topic)
            self._heard.set()
            self._adopt(stored)
            if stored.is_closed:
                await self._reread()
            return True
        return False

    async def _catch_up(self) -> None:
        """Most news is of one more move, for which one query is enough."""
        self._is_behind, hand = False, self._sitting.hand
        if hand:
            async with self._database.read() as connection:
                hand = await caught_up(connection, hand)
            self._adopt(hand)
        if hand is None or hand.is_closed:
            await self._reread()

    def _adopt(self, stored: Hand) -> None:
        self._sitting = self._sitting._replace(hand=stored, deadline=deadline_of(stored))
        self._show()

    async def _reread(self) -> None:
        self._reread_at, self._is_behind = time.monotonic() + LONGEST_REST_S, False
        async with self._database.read() as connection:
            sitting = await read_sitting(connection, self._room_id, self._sitting.hand)
        now, members = self._clock(), sitting.members
        here = {key for viewer in self.viewers if (key := viewer.player_id) and key in members}
        if any(members[key].seen_at < now - _ROLL_CALL_MS for key in here):
            await self._lobby.mark_present(self._room_id, here)
            seen = {key: members[key]._replace(seen_at=now) for key in here}
            sitting = sitting._replace(members={**members, **seen})
        self._sitting = sitting
        self._show()

    def _show(self) -> None:
        sitting, now = self._sitting, self._clock()
        public = sitting.shown_to(None, now) if self.viewers else None
        for viewer in self.viewers:
            if not viewer.is_welcomed:
                continue
            member = sitting.members.get(viewer.player_id) if viewer.player_id else None
            if not sitting.is_room_open:
                viewer.dismiss(Close.NOT_FOUND, "The room has closed.")
            elif member and member.sockets > viewer.socket_number:
                viewer.dismiss(Close.REPLACED, "The table was opened somewhere else.")
            else:
                viewer.show(sitting.shown_to(viewer.player_id, now) if member else public)
