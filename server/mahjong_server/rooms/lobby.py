"""Opening, joining and leaving rooms, and readying up."""

import secrets
from collections.abc import AsyncIterator, Collection, Mapping
from contextlib import asynccontextmanager, suppress

from sqlalchemy import ColumnElement, exists, func, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from mahjong_engine.errors import BadSetup
from mahjong_engine.game import Level
from mahjong_protocol.problems import Code
from mahjong_protocol.rooms import CODE_LENGTH, CODE_LETTERS
from mahjong_server import limits
from mahjong_server.clock import Clock
from mahjong_server.news import ROUNDS, News, room_topic
from mahjong_server.players.accounts import Player, player_named
from mahjong_server.players.house_bots import house_bot
from mahjong_server.problems import Problem
from mahjong_server.rooms.contest import Contest
from mahjong_server.rooms.departures import vacate
from mahjong_server.rooms.queries import (
    ALWAYS,
    IS_HOUSE_BOT,
    RoomRow,
    find_room,
    latest_round,
    lock_room,
    with_code,
)
from mahjong_server.rooms.seating import free_seat, require_seats, swap_into
from mahjong_server.rooms.views import AWAY_AFTER_MS
from mahjong_server.storage.database import AlreadyWritten, Database
from mahjong_server.storage.schema import contestants, members, rooms, rounds

COUNTDOWN_MS = 4_000
_ABSENCE_MS = 60_000
_EMPTY_ROOM_MS = 600_000


class Lobby:
    def __init__(
        self, database: Database, contests: Mapping[str, Contest], news: News, clock: Clock
    ) -> None:
        self._database = database
        self._contests = contests
        self._news = news
        self._clock = clock
        self._started_at = clock()

    async def open(
        self, host: Player, game: str, public: bool, chosen: Mapping[str, object]
    ) -> str:
        if game not in self._contests:
            raise Problem(Code.NO_SUCH_GAME, f"Rooms here play: {', '.join(self._contests)}.")
        options = self._checked(game, chosen)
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
        async with self._changing(with_code(code)) as (connection, room):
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

    async def set_options(self, host: Player, code: str, chosen: Mapping[str, object]) -> None:
        async with self._arranging(host, code) as (connection, room):
            options = self._checked(room.game, {**(room.options or {}), **chosen})
            if options != (room.options or {}):
                this_room = update(rooms).filter_by(id=room.id)
                await connection.execute(this_room.values(options=options))
                # Nobody is dealt into rules that they have not seen.
                guests = members.c.room_id == room.id, members.c.player_id != host.id, ~IS_HOUSE_BOT
                await connection.execute(update(members).where(*guests).values(ready=False))

    async def move_seat(self, host: Player, code: str, name: str, seat: int) -> None:
        async with self._arranging(host, code) as (connection, room):
            require_seats(self._contests[room.game])
            await swap_into(connection, room.id, (await player_named(connection, name)).id, seat)

    async def add_bot(self, host: Player, code: str, level: Level, seat: int | None) -> None:
        while True:
            with suppress(AlreadyWritten):  # Two rooms made the same new bot. Now it exists.
                return await self._seat_bot(host, code, level, seat)

    async def remove_bot(self, host: Player, code: str, name: str) -> None:
        async with self._database.read() as connection:
            _require_host(await find_room(connection, with_code(code)), host)
            bot = await player_named(connection, name)
        who = IS_HOUSE_BOT & (members.c.player_id == bot.id)
        await self._remove(with_code(code), who, quiet_for_ms=0)

    async def leave(self, player: Player, code: str) -> None:
        await self._remove(with_code(code), members.c.player_id == player.id, quiet_for_ms=0)

    async def set_ready(self, player: Player, code: str, ready: bool) -> None:
        async with self._changing(with_code(code)) as (connection, room):
            own = update(members).filter_by(room_id=room.id, player_id=player.id)
            if not (
                await connection.execute(own.values(ready=ready, seen_at=self._clock()))
            ).rowcount:
                raise Problem(Code.NOT_IN_ROOM, "Join the room first.")
            await self.count_down_if_all_ready(connection, room)

    async def start(self, player: Player, code: str) -> None:
        """Start with those who are ready. The rest watch."""
        async with self._changing(with_code(code)) as (connection, room):
            if room.host_id != player.id:
                raise Problem(Code.NOT_HOST, "Only the host can start without everyone.")
            readiness = await self._readiness(connection, room)
            ready = [member for member, is_ready in readiness.items() if is_ready]
            if not await self._count_down(connection, room, ready):
                fewest = self._contests[room.game].fewest_players
                detail = f"It takes {fewest} ready players, not all bots, and no round in play."
                raise Problem(Code.CANNOT_START, detail)

    async def count_down_if_all_ready(self, connection: AsyncConnection, room: RoomRow) -> None:
        readiness = await self._readiness(connection, room)
        if all(readiness.values()):
            await self._count_down(connection, room, readiness.keys())

    async def mark_present(self, room_id: int, player_ids: Collection[int]) -> None:
        present = members.c.room_id == room_id, members.c.player_id.in_(player_ids)
        async with self._database.write() as connection:
            # Whoever has been away must say again that they are ready.
            seen = update(members).where(*present)
            await connection.execute(seen.values(seen_at=self._clock(), ready=self._is_ready()))

    async def tidy(self) -> None:
        """Let go of members who are long gone, and of rooms that have stood empty."""
        now = self._clock()
        if now - self._started_at < _ABSENCE_MS:
            return  # After a restart, everyone needs time to come back.
        is_seated_in_play = members.c.seat.is_not(None) & exists().where(
            rounds.c.room_id == members.c.room_id,
            rounds.c.ended_at.is_(None),
            contestants.c.round_id == rounds.c.id,
            contestants.c.player_id == members.c.player_id,
        )
        is_gone = (members.c.seen_at < now - _ABSENCE_MS) & ~is_seated_in_play
        is_deserted = rooms.c.code.is_not(None) & rooms.c.host_id.is_(None)
        is_deserted &= rooms.c.changed_at < now - _EMPTY_ROOM_MS
        async with self._database.read() as connection:
            thinned = set(await connection.scalars(select(members.c.room_id).where(is_gone)))
            any_deserted = await connection.scalar(select(exists().where(is_deserted)))
        for room_id in thinned:
            await self._remove(rooms.c.id == room_id, is_gone, quiet_for_ms=_ABSENCE_MS)
        if any_deserted:
            async with self._database.write() as connection:
                await connection.execute(update(rooms).where(is_deserted).values(code=None))

    async def _seat_bot(self, host: Player, code: str, level: Level, seat: int | None) -> None:
        async with self._changing(with_code(code)) as (connection, room):
            _require_host(room, host)
            contest, now = self._contests[room.game], self._clock()
            if level not in contest.bot_levels:
                detail = f"This game's bots are: {', '.join(contest.bot_levels)}."
                raise Problem(Code.INVALID_REQUEST, detail)
            present = await self._readiness(connection, room)
            if len(present) >= contest.most_players:
                raise Problem(Code.ROOM_FULL, "That room is full.")
            if len(await _house_bots(connection, room)) >= limits.BOTS_PER_ROOM:
                raise Problem(Code.TOO_MANY, f"A room takes {limits.BOTS_PER_ROOM} bots at most.")
            bot_id = await house_bot(connection, level, present.keys(), now)
            seat = await free_seat(connection, room.id, contest, seat)
            member = insert(members).values(room_id=room.id, player_id=bot_id, seat=seat)
            await connection.execute(member.values(ready=True, joined_at=now, seen_at=ALWAYS))
            await self.count_down_if_all_ready(connection, room)

    async def _remove(
        self, which: ColumnElement[bool], who: ColumnElement[bool], quiet_for_ms: int
    ) -> None:
        async with self._changing(which) as (connection, room):
            contest, now = self._contests[room.game], self._clock()
            leaving = select(members.c.player_id).where(members.c.room_id == room.id, who)
            for player_id in (await connection.scalars(leaving)).all():
                if played := await vacate(connection, room.id, player_id, contest.fewest_players):
                    await contest.abandon(connection, played, player_id, now - quiet_for_ms, now)
            await self.count_down_if_all_ready(connection, room)

    async def _count_down(
        self, connection: AsyncConnection, room: RoomRow, player_ids: Collection[int]
    ) -> bool:
        last = await latest_round(connection, room.id)
        is_in_play = last is not None and last.ended_at is None
        if is_in_play or len(player_ids) < self._contests[room.game].fewest_players:
            return False
        if set(player_ids) <= await _house_bots(connection, room):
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

    @asynccontextmanager
    async def _changing(
        self, which: ColumnElement[bool]
    ) -> AsyncIterator[tuple[AsyncConnection, RoomRow]]:
        async with self._database.write() as connection:
            room = await lock_room(connection, which, self._clock())
            yield connection, room
        self._news.announce(room_topic(room.id))
        self._news.announce(ROUNDS)

    @asynccontextmanager
    async def _arranging(
        self, host: Player, code: str
    ) -> AsyncIterator[tuple[AsyncConnection, RoomRow]]:
        async with self._changing(with_code(code)) as (connection, room):
            _require_host(room, host)
            last = await latest_round(connection, room.id)
            if last and last.ended_at is None:
                raise Problem(Code.ROUND_IN_PLAY, "That cannot change until the game is over.")
            yield connection, room

    def _checked(self, game: str, chosen: Mapping[str, object]) -> Mapping[str, object]:
        try:
            return self._contests[game].check_options(chosen)
        except BadSetup as error:
            raise Problem(Code.INVALID_REQUEST, str(error)) from None

    async def _readiness(self, connection: AsyncConnection, room: RoomRow) -> dict[int, bool]:
        query = select(members.c.player_id, self._is_ready()).filter_by(room_id=room.id)
        return {player_id: bool(ready) for player_id, ready in await connection.execute(query)}

    def _is_ready(self) -> ColumnElement[bool]:
        """Nobody is dealt into a rated race that they may never see."""
        return members.c.ready & (members.c.seen_at >= self._clock() - AWAY_AFTER_MS)


def _require_host(room: RoomRow, player: Player) -> None:
    if room.host_id != player.id:
        raise Problem(Code.NOT_HOST, "Only the host can choose the bots, seats and options.")


async def _house_bots(connection: AsyncConnection, room: RoomRow) -> set[int]:
    query = select(members.c.player_id).filter_by(room_id=room.id).where(IS_HOUSE_BOT)
    return set(await connection.scalars(query))
