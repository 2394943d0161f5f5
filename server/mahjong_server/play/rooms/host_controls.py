"""What a host arranges: the options, the seats and the bots."""

from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager, suppress

from sqlalchemy import insert, select, update

from mahjong_engine.game import Level
from mahjong_protocol.problems import Code
from mahjong_server.infra import limits
from mahjong_server.infra.clock import Clock
from mahjong_server.infra.problems import Problem
from mahjong_server.infra.storage.database import AlreadyWritten
from mahjong_server.infra.storage.schema import members, rooms
from mahjong_server.infra.storage.transaction import Transaction
from mahjong_server.play.rooms.contest import Contest
from mahjong_server.play.rooms.queries import (
    ALWAYS_PRESENT,
    IS_HOUSE_BOT,
    RoomRow,
    house_bots_in,
    latest_round,
    with_code,
)
from mahjong_server.play.rooms.seating import free_seat, require_seats, swap_into
from mahjong_server.play.rooms.service import RoomService
from mahjong_server.players.house_bots import house_bot
from mahjong_server.players.service import Player, player_named


class HostControls:
    def __init__(
        self, room_service: RoomService, contests: Mapping[str, Contest], clock: Clock
    ) -> None:
        self._room_service = room_service
        self._contests = contests
        self._clock = clock

    async def set_options(self, host: Player, code: str, chosen: Mapping[str, object]) -> None:
        async with self._as_host(host, code) as (connection, room):
            await _require_no_round(connection, room)
            options = self._room_service.checked_options(
                room.game, {**(room.options or {}), **chosen}
            )
            if options != (room.options or {}):
                this_room = update(rooms).filter_by(id=room.id)
                await connection.execute(this_room.values(options=options))
                # Nobody is dealt into rules that they have not seen.
                guests = members.c.room_id == room.id, members.c.player_id != host.id, ~IS_HOUSE_BOT
                await connection.execute(update(members).where(*guests).values(ready=False))

    async def move_seat(self, host: Player, code: str, name: str, seat: int) -> None:
        async with self._as_host(host, code) as (connection, room):
            require_seats(self._contests[room.game])
            await _require_no_round(connection, room)
            await swap_into(connection, room.id, (await player_named(connection, name)).id, seat)

    async def add_bot(self, host: Player, code: str, level: Level, seat: int | None) -> None:
        while True:
            with suppress(AlreadyWritten):  # Two rooms made the same new bot. Now it exists.
                return await self._seat_bot(host, code, level, seat)

    async def remove_bot(self, host: Player, code: str, name: str) -> None:
        async with self._as_host(host, code) as (connection, room):
            bot = await player_named(connection, name)
            who = IS_HOUSE_BOT & (members.c.player_id == bot.id)
            await self._room_service.remove(connection, room, who)

    async def _seat_bot(self, host: Player, code: str, level: Level, seat: int | None) -> None:
        async with self._as_host(host, code) as (connection, room):
            contest, now = self._contests[room.game], self._clock()
            if level not in contest.bot_levels:
                detail = f"This game's bots are: {', '.join(contest.bot_levels)}."
                raise Problem(Code.INVALID_REQUEST, detail)
            here = select(members.c.player_id).filter_by(room_id=room.id)
            present = (await connection.scalars(here)).all()
            if len(present) >= contest.most_players:
                raise Problem(Code.ROOM_FULL, "That room is full.")
            if len(await house_bots_in(connection, room.id)) >= limits.BOTS_PER_ROOM:
                raise Problem(Code.TOO_MANY, f"A room takes {limits.BOTS_PER_ROOM} bots at most.")
            bot_id = await house_bot(connection, level, present, now)
            seat = await free_seat(connection, room.id, contest, seat)
            member = insert(members).values(room_id=room.id, player_id=bot_id, seat=seat)
            await connection.execute(
                member.values(ready=True, joined_at=now, seen_at=ALWAYS_PRESENT)
            )
            await self._room_service.count_down_if_all_ready(connection, room)

    @asynccontextmanager
    async def _as_host(
        self, player: Player, code: str
    ) -> AsyncIterator[tuple[Transaction, RoomRow]]:
        async with self._room_service.locked(with_code(code)) as (connection, room):
            if room.host_id != player.id:
                detail = "Only the host can choose the bots, seats and options."
                raise Problem(Code.NOT_HOST, detail)
            yield connection, room


async def _require_no_round(connection: Transaction, room: RoomRow) -> None:
    last = await latest_round(connection, room.id)
    if last and last.ended_at is None:
        raise Problem(Code.ROUND_IN_PLAY, "That cannot change until the game is over.")
