"""Opening, joining and leaving rooms, and readying up."""

import secrets
from collections.abc import AsyncIterator, Collection, Mapping
from contextlib import asynccontextmanager, suppress

from sqlalchemy import ColumnElement, exists, func, insert, select, update

from mahjong_engine.errors import BadSetup
from mahjong_protocol.problems import Code
from mahjong_protocol.rooms import CODE_LENGTH, CODE_LETTERS
from mahjong_server.infra import limits
from mahjong_server.infra.clock import Clock
from mahjong_server.infra.outages import KnownOutages
from mahjong_server.infra.problems import Problem
from mahjong_server.infra.pubsub import ROUNDS, PubSub, room_topic
from mahjong_server.infra.storage.database import AlreadyWritten, Database
from mahjong_server.infra.storage.schema import (
    contestants,
    instances,
    members,
    moves,
    rooms,
    rounds,
    runs,
)
from mahjong_server.infra.storage.transaction import Transaction
from mahjong_server.play.rooms.contest import Contest
from mahjong_server.play.rooms.departures import note_leaving, vacate
from mahjong_server.play.rooms.queries import (
    IS_HOUSE_BOT,
    RoomRow,
    house_bots_in,
    latest_round,
    lock_room,
    with_code,
)
from mahjong_server.play.rooms.seating import free_seat
from mahjong_server.play.rooms.views import AWAY_AFTER_MS
from mahjong_server.players.service import Player

COUNTDOWN_MS = 4_000
_ABSENCE_MS = 60_000
_PRIVATE_SEAT_KEPT_MS = 900_000
"""Between a private table's games. Phones lock while their owners wait for the others."""
_EMPTY_ROOM_MS = 600_000


class RoomService:
    def __init__(
        self,
        database: Database,
        contests: Mapping[str, Contest],
        pubsub: PubSub,
        outages: KnownOutages,
        clock: Clock,
    ) -> None:
        self._database = database
        self._contests = contests
        self._pubsub = pubsub
        self._outages = outages
        self._clock = clock

    async def open(
        self, host: Player, game: str, public: bool, chosen: Mapping[str, object]
    ) -> str:
        if game not in self._contests:
            raise Problem(Code.NO_SUCH_GAME, f"Rooms here play: {', '.join(self._contests)}.")
        options = self.checked_options(game, chosen)
        while True:
            code = "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))
            room = insert(rooms).values(
                code=code, game=game, public=public, options=options, changed_at=self._clock()
            )
            with suppress(AlreadyWritten):  # That code is in use. Draw another.
                async with self._database.write() as connection:
                    await connection.execute(room)
                break
        await self.join(host, code)
        return code

    async def join(self, player: Player, code: str) -> None:
        async with self.locked(with_code(code)) as (connection, room):
            present = await self._readiness(connection, room)
            if player.id in present:
                return
            contest = self._contests[room.game]
            if len(present) >= contest.most_players:
                raise Problem(Code.ROOM_FULL, "That room is full. You can still watch.")
            own = select(func.count()).where(members.c.player_id == player.id)
            if (await connection.execute(own)).scalar_one() >= limits.ROOMS_PER_PLAYER:
                detail = f"You are in {limits.ROOMS_PER_PLAYER} rooms. Leave one first."
                raise Problem(Code.TOO_MANY, detail)
            now, seat = self._clock(), await free_seat(connection, room.id, contest)
            member = insert(members).values(room_id=room.id, player_id=player.id, seat=seat)
            await connection.execute(member.values(ready=False, joined_at=now, seen_at=now))
            if room.host_id is None:
                await connection.execute(
                    update(rooms).filter_by(id=room.id).values(host_id=player.id)
                )

    async def leave(self, player: Player, code: str) -> None:
        async with self.locked(with_code(code)) as (connection, room):
            await self.remove(connection, room, members.c.player_id == player.id)

    async def set_ready(self, player: Player, code: str, ready: bool) -> None:
        async with self.locked(with_code(code)) as (connection, room):
            own = update(members).filter_by(room_id=room.id, player_id=player.id)
            own = own.values(ready=ready, seen_at=self._clock())
            if not await connection.scalar(own.returning(members.c.player_id)):
                raise Problem(Code.NOT_IN_ROOM, "Join the room first.")
            await self.count_down_if_all_ready(connection, room)

    async def start(self, player: Player, code: str) -> None:
        """Start with those who are ready. The rest watch."""
        async with self.locked(with_code(code)) as (connection, room):
            if room.host_id != player.id:
                raise Problem(Code.NOT_HOST, "Only the host can start without everyone.")
            readiness = await self._readiness(connection, room)
            ready = [member for member, is_ready in readiness.items() if is_ready]
            if not await self._count_down(connection, room, ready):
                fewest = self._contests[room.game].fewest_players
                detail = f"It takes {fewest} ready players, not all bots, and no round in play."
                raise Problem(Code.CANNOT_START, detail)

    async def count_down_if_all_ready(self, connection: Transaction, room: RoomRow) -> None:
        readiness = await self._readiness(connection, room)
        if all(readiness.values()):
            await self._count_down(connection, room, readiness.keys())

    async def mark_present(self, room_id: int, player_ids: Collection[int]) -> None:
        present = members.c.room_id == room_id, members.c.player_id.in_(player_ids)
        async with self._database.write() as connection:
            # Whoever has been away must say again that they are ready.
            seen = update(members).where(*present)
            await connection.execute(seen.values(seen_at=self._clock(), ready=self._is_ready()))

    async def remove_absent(self) -> None:
        """Remove members who have been away for long, and close rooms that have stood empty."""
        now, outages = self._clock(), self._outages()
        is_seated_in_play = members.c.seat.is_not(None) & exists().where(
            rounds.c.room_id == members.c.room_id,
            rounds.c.ended_at.is_(None),
            contestants.c.round_id == rounds.c.id,
            contestants.c.player_id == members.c.player_id,
        )
        since = outages.ago(_ABSENCE_MS, now)
        is_still_racing = exists().where(
            rounds.c.room_id == members.c.room_id,
            rounds.c.ended_at.is_(None),
            instances.c.round_id == rounds.c.id,
            instances.c.deadline.is_not(None),
            runs.c.id == instances.c.id,
            runs.c.player_id == members.c.player_id,
            moves.c.instance_id == instances.c.id,
            moves.c.at >= since,
        )
        is_awaited_by_friends = (
            members.c.seat.is_not(None)
            & (members.c.seen_at >= outages.ago(_PRIVATE_SEAT_KEPT_MS, now))
            & exists().where(rooms.c.id == members.c.room_id, ~rooms.c.public)
        )
        is_kept = is_seated_in_play | is_still_racing | is_awaited_by_friends
        is_gone = (members.c.seen_at < since) & ~is_kept
        is_empty = rooms.c.code.is_not(None) & rooms.c.host_id.is_(None)
        is_empty &= rooms.c.changed_at < outages.ago(_EMPTY_ROOM_MS, now)
        async with self._database.read() as connection:
            with_absentees = set(await connection.scalars(select(members.c.room_id).where(is_gone)))
            any_empty = await connection.scalar(select(exists().where(is_empty)))
        for room_id in with_absentees:
            async with self.locked(rooms.c.id == room_id) as (connection, room):
                await self.remove(connection, room, is_gone, were_absent=True)
        if any_empty:
            async with self._database.write() as connection:
                await connection.execute(update(rooms).where(is_empty).values(code=None))

    async def remove(
        self,
        connection: Transaction,
        room: RoomRow,
        who: ColumnElement[bool],
        were_absent: bool = False,
    ) -> None:
        contest, now = self._contests[room.game], self._clock()
        leaving = select(*members.c["player_id", "seen_at"]).filter_by(room_id=room.id).where(who)
        for player_id, seen_at in (await connection.execute(leaving)).all():
            if played := await vacate(connection, room.id, player_id, contest.fewest_players, now):
                await note_leaving(
                    connection, played.id, player_id, seen_at if were_absent else now
                )
                await contest.abandon(connection, played, player_id, now)
        await self.count_down_if_all_ready(connection, room)

    @asynccontextmanager
    async def locked(
        self, which: ColumnElement[bool]
    ) -> AsyncIterator[tuple[Transaction, RoomRow]]:
        """A transaction that holds the room's lock, and announces the change afterwards."""
        async with self._database.write() as connection:
            room = await lock_room(connection, which, self._clock())
            yield connection, room
        self._pubsub.announce(room_topic(room.id))
        self._pubsub.announce(ROUNDS)

    def checked_options(self, game: str, chosen: Mapping[str, object]) -> Mapping[str, object]:
        try:
            return self._contests[game].check_options(chosen)
        except BadSetup as error:
            raise Problem(Code.INVALID_REQUEST, str(error)) from None

    async def _count_down(
        self, connection: Transaction, room: RoomRow, player_ids: Collection[int]
    ) -> bool:
        last = await latest_round(connection, room.id)
        is_in_play = last is not None and last.ended_at is None
        if is_in_play or len(player_ids) < self._contests[room.game].fewest_players:
            return False
        if set(player_ids) <= await house_bots_in(connection, room.id):
            return False
        new_round = insert(rounds).values(
            room_id=room.id,
            number=last.number + 1 if last else 1,
            starts_at=self._clock() + self._contests[room.game].countdown_ms,
        )
        round_id = await connection.scalar(new_round.returning(rounds.c.id))
        entered = [{"round_id": round_id, "player_id": player_id} for player_id in player_ids]
        await connection.execute(insert(contestants), entered)
        people = update(members).filter_by(room_id=room.id).where(~IS_HOUSE_BOT)
        await connection.execute(people.values(ready=False))
        return True

    async def _readiness(self, connection: Transaction, room: RoomRow) -> dict[int, bool]:
        query = select(members.c.player_id, self._is_ready()).filter_by(room_id=room.id)
        return {player_id: bool(ready) for player_id, ready in await connection.execute(query)}

    def _is_ready(self) -> ColumnElement[bool]:
        """Ready and present, so that nobody is dealt into a race that they may never see."""
        return members.c.ready & (members.c.seen_at >= self._clock() - AWAY_AFTER_MS)
