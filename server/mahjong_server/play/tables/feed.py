"""One room's table in one process: what it is sent, what it is asked, and its bots' turns."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from mahjong_protocol.run_stream import Close
from mahjong_protocol.table_stream import HandSeatToBot, TableUpdate, TakeSeatBack, ToTable
from mahjong_server.infra.clock import Clock, to_datetime
from mahjong_server.infra.outages import KnownOutages
from mahjong_server.infra.pubsub import PubSub, room_topic, round_topic
from mahjong_server.infra.storage.database import AlreadyWritten, Database, retry_while_unavailable
from mahjong_server.infra.turns import work_for
from mahjong_server.play.rooms.feed import Feed
from mahjong_server.play.rooms.service import RoomService
from mahjong_server.play.rooms.subscriber import FeedSubscriber
from mahjong_server.play.tables.adviser import Adviser
from mahjong_server.play.tables.hand import Hand
from mahjong_server.play.tables.queries import caught_up, read_snapshot
from mahjong_server.play.tables.requests import RequestDeclined, apply_request
from mahjong_server.play.tables.schedule import deadline_of
from mahjong_server.play.tables.snapshot import TableSnapshot
from mahjong_server.play.tables.turn_scheduler import TurnScheduler
from mahjong_server.play.tables.writer import HandWriter


class TableFeed(Feed):
    """Stores a table's moves, and sends each subscriber every change that it may see.

    It shows only what is stored. If its copy is out of date, the log's key refuses the write.
    """

    def __init__(
        self,
        room_id: int,
        turns: TurnScheduler,
        adviser: Adviser,
        database: Database,
        writer: HandWriter,
        rooms: RoomService,
        pubsub: PubSub,
        outages: KnownOutages,
        clock: Clock,
    ) -> None:
        super().__init__(room_id, rooms, pubsub, clock)
        self._turns = turns
        self._adviser = adviser
        self._database = database
        self._writer = writer
        self._snapshot = TableSnapshot(is_room_open=True, host_id=None, members={}, outages=outages)
        self._lock = asyncio.Lock()

    async def welcome(self, subscriber: FeedSubscriber, socket_number: int) -> None:
        """Give a returning player their seat back, and only then start sending them the table."""
        async with self._lock:
            await self._reload()
            if self._snapshot.hand:
                back, now = TakeSeatBack(hand=self._snapshot.hand.record.public_id), self._clock()
                with suppress(RequestDeclined):
                    await self._commit(partial(apply_request, subscriber.player_id, back, now))
            subscriber.socket_number = socket_number
            self._publish()
        if socket_number > 1:  # The older socket may be in another process.
            self._pubsub.pass_on(room_topic(self.room_id))

    async def submit(self, subscriber: FeedSubscriber, request: ToTable, at: int) -> bool:
        """Returns once it is on disk, with whether it was new. Raises `RequestDeclined`."""
        change = partial(apply_request, subscriber.player_id, request, at)

        async def attempt() -> bool:
            if not isinstance(request, HandSeatToBot):  # The log's key cannot check who is absent.
                with suppress(RequestDeclined):
                    return await self._commit(change, subscriber.token_hash)
            await self._reload()  # It may be this process that is behind.
            return await self._commit(change, subscriber.token_hash)

        async with self._lock:  # Held through an outage, so that nothing later gets in first.
            return await retry_while_unavailable(attempt)

    async def step(self) -> int | None:
        async with self._lock:
            await self._refresh()
        work_for(self._snapshot.host_id)  # A table's bots wait in their host's turn.
        if self._snapshot.hand:
            await self._turns.choose_bot_moves(self._snapshot.hand, self._clock())
        async with self._lock:
            await self._commit(lambda snapshot: self._turns.apply_due(snapshot, self._clock()))
        if (
            self.subscribers
            and self._snapshot.hand
            and await self._adviser.prepare(self._snapshot.hand)
        ):
            self._publish()
        hand = self._snapshot.hand
        return self._turns.next_due(hand, self._clock()) if hand else None

    async def _commit(
        self, change: Callable[[TableSnapshot], Hand | None], token_hash: str | None = None
    ) -> bool:
        """Store the changed hand, starting again if another process wrote first."""
        while (after := change(self._snapshot)) is not (before := self._snapshot.hand):
            assert before
            assert after
            try:
                stored = await self._writer.save(before, after, token_hash)
            except AlreadyWritten:
                await self._reload()
                if self._snapshot.hand and self._snapshot.hand.log == before.log:
                    raise  # It was not the log that refused, so trying again would not end.
                continue
            self._turns.record_write(before, stored)
            self._pubsub.pass_on(round_topic(stored.record.round_id))
            self._woken.set()
            self._set_hand(stored)
            self._publish()
            if stored.is_closed:
                await self._reload()
            return True
        return False

    async def _read_room(self) -> int | None:
        async with self._database.read() as connection:
            stored = await read_snapshot(connection, self.room_id, self._snapshot.hand)
        self._snapshot = stored._replace(outages=self._snapshot.outages)
        return self._snapshot.hand.record.round_id if self._snapshot.hand else None

    async def _read_moves(self) -> None:
        if hand := self._snapshot.hand:
            async with self._database.read() as connection:
                hand = await caught_up(connection, hand)
            self._set_hand(hand)
            if hand.is_closed:
                self.invalidate()

    def _set_hand(self, stored: Hand) -> None:
        self._snapshot = self._snapshot._replace(hand=stored, stored_deadline=deadline_of(stored))

    def _publish(self) -> None:
        snapshot, now = self._snapshot, self._clock()
        public = snapshot.shown_to(None, now) if self.subscribers else None
        suggestion = self._adviser.suggestion_for(snapshot.hand)
        for subscriber in self.subscribers:
            if subscriber.socket_number is None:
                continue
            member = snapshot.members.get(subscriber.player_id) if subscriber.player_id else None
            table = snapshot.shown_to(subscriber.player_id, now, suggestion) if member else public
            if not snapshot.is_room_open:
                subscriber.close(Close.NOT_FOUND, "The room has closed.")
            elif member and member.sockets > subscriber.socket_number:
                subscriber.close(Close.REPLACED, "The table was opened somewhere else.")
            elif subscriber.record_change("table", table):  # A hidden change sends nothing at all.
                number = subscriber.change_count
                subscriber.send(TableUpdate(number=number, now=to_datetime(now), table=table))
