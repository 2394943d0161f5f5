"""Starting and ending rounds on time. Every process does this, under the room's lock."""

from collections import Counter
from collections.abc import Mapping

from sqlalchemy import or_, select, update

from mahjong_server.infra.clock import Clock
from mahjong_server.infra.pubsub import ROUNDS, PubSub, room_topic, run_topic
from mahjong_server.infra.storage.database import Database
from mahjong_server.infra.storage.schema import contestants, instances, rooms, rounds
from mahjong_server.infra.storage.transaction import Transaction
from mahjong_server.play.rooms.contest import Contest, RoundRow
from mahjong_server.play.rooms.polling import PollingLoop
from mahjong_server.play.rooms.queries import RoomRow, latest_round, lock_room
from mahjong_server.play.rooms.service import RoomService

_TOO_LATE_TO_START_MS = 2_000


class RoundScheduler(PollingLoop):
    def __init__(
        self,
        database: Database,
        room_service: RoomService,
        contests: Mapping[str, Contest],
        pubsub: PubSub,
        clock: Clock,
    ) -> None:
        super().__init__(clock)
        self._database = database
        self._room_service = room_service
        self._contests = contests
        self._pubsub = pubsub

    async def run(self) -> None:
        with self._pubsub.listening(ROUNDS, self._woken.set):
            await super().run()

    async def step(self) -> int | None:
        reviewable = (
            (rooms.c.game == game) & contest.needs_review()
            for game, contest in self._contests.items()
        )
        query = (
            select(rooms.c.game, rounds).join_from(rounds, rooms).where(rounds.c.ended_at.is_(None))
        )
        async with self._database.read() as connection:
            found = await connection.execute(
                query.where(or_(rounds.c.ends_by.is_(None), *reviewable))
            )
        rows = found.all()
        for game, count in Counter(row.game for row in rows if row.ends_by is None).items():
            self._contests[game].prepare(count)
        for played in sorted((RoundRow(*row[1:]) for row in rows), key=lambda row: row.starts_at):
            if played.starts_at > self._clock():
                return played.starts_at
            await self._advance(played.room_id)
        return None

    async def _advance(self, room_id: int) -> None:
        async with self._database.write() as connection:
            room = await lock_room(connection, rooms.c.id == room_id, self._clock())
            # Read again under the lock: another process may have got here first.
            played = await latest_round(connection, room_id)
            if played is None or played.ended_at is not None or played.starts_at > self._clock():
                return
            await (self._review if played.ends_by else self._begin)(connection, room, played)
            in_play = await connection.scalars(select(instances.c.id).filter_by(round_id=played.id))
        for topic in [room_topic(room_id), *map(run_topic, in_play)]:
            self._pubsub.announce(topic)

    async def _begin(self, connection: Transaction, room: RoomRow, played: RoundRow) -> None:
        this_round, now = update(rounds).filter_by(id=played.id), self._clock()
        contest = self._contests[room.game]
        if now - played.starts_at > _TOO_LATE_TO_START_MS:  # The server was away at “go”.
            await connection.execute(this_round.values(starts_at=now + contest.countdown_ms))
            return
        entered = select(contestants.c.player_id).filter_by(round_id=played.id)
        player_ids = list(await connection.scalars(entered))
        ends_by = await contest.begin(connection, played, player_ids)
        await connection.execute(this_round.values(ends_by=ends_by))

    async def _review(self, connection: Transaction, room: RoomRow, played: RoundRow) -> None:
        now = self._clock()
        placings = await self._contests[room.game].review(connection, played, now)
        if placings is None:
            return
        await connection.execute(update(rounds).filter_by(id=played.id).values(ended_at=now))
        for placing in placings:
            own = update(contestants).filter_by(round_id=played.id, player_id=placing.player_id)
            await connection.execute(own.values(**placing._asdict()))
        await self._room_service.count_down_if_all_ready(connection, room)
