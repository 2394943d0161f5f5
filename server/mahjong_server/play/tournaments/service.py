"""Creating tournaments, and entering and leaving them."""

import uuid
from collections.abc import AsyncIterator, Collection
from contextlib import asynccontextmanager
from zoneinfo import ZoneInfo

from sqlalchemy import delete, exists, func, insert, literal, select, update

from mahjong_engine.registry import RACE_GAMES
from mahjong_protocol.problems import Code
from mahjong_protocol.tournaments import MOST_DAYS_AHEAD, MOST_ENTRANTS, CreateTournament
from mahjong_server.infra import limits
from mahjong_server.infra.clock import Clock, to_ms
from mahjong_server.infra.problems import Problem
from mahjong_server.infra.pubsub import PubSub, room_topic
from mahjong_server.infra.settings import Settings
from mahjong_server.infra.storage.database import Database
from mahjong_server.infra.storage.schema import (
    contestants,
    entrants,
    members,
    players,
    rooms,
    rounds,
    tournaments,
)
from mahjong_server.infra.storage.transaction import Transaction
from mahjong_server.play.rooms.queries import find_room, lock_room
from mahjong_server.play.rooms.service import RoomService
from mahjong_server.play.tournaments import hosting
from mahjong_server.play.tournaments.queries import (
    TournamentPlan,
    TournamentRow,
    insert_tournament,
    lock_tournament,
    require_not_over,
    with_code,
)
from mahjong_server.play.tournaments.weekly import wall_time
from mahjong_server.players.hosts import Action, Host
from mahjong_server.players.service import Player

_DAY_MS = 86_400_000
_STILL_NOW_MS = 120_000
"""A form names a minute, takes a while to fill in, and is sent by another clock."""


def may_create(player: Player | None, settings: Settings) -> bool:
    """Someone with no name may once they have one, unless it is for admins alone."""
    return settings.tournament_creators == "players" or bool(player and player.is_admin)


def may_cancel(player: Player | None, row: TournamentRow) -> bool:
    return player is not None and (player.is_admin or player.id == row.creator_id)


class TournamentService:
    def __init__(
        self,
        database: Database,
        room_service: RoomService,
        pubsub: PubSub,
        settings: Settings,
        clock: Clock,
    ) -> None:
        self._database = database
        self._room_service = room_service
        self._pubsub = pubsub
        self._settings = settings
        self._clock = clock

    async def create(self, creator: Player, asked: CreateTournament) -> str:
        """Returns its code."""
        if not may_create(creator, self._settings):
            raise Problem(Code.NOT_ADMIN, "On this server, only admins create tournaments.")
        plan = self._plan(creator, asked)
        most = limits.TOURNAMENTS_PER_ADMIN if creator.is_admin else limits.TOURNAMENTS_PER_PLAYER
        own = select(func.count()).select_from(tournaments)
        own = own.filter_by(creator_id=creator.id, ended_at=None)
        async with self._database.write() as connection:
            # Locked, so that requests sent together are counted one at a time.
            their_row = select(players.c.id).filter_by(id=creator.id)
            await connection.execute(their_row.with_for_update(key_share=True))
            if await connection.scalar(own) >= most:
                detail = f"You have {most} tournaments coming up. Cancel one, or wait for it."
                raise Problem(Code.TOO_MANY, detail)
            return await insert_tournament(connection, plan, self._clock())

    async def join(self, player: Player, code: str) -> None:
        async with self._locked(code) as (connection, row):
            require_not_over(row)
            if player.is_bot:
                raise Problem(Code.BOTS_UNRANKED, "A bot can watch a tournament, but not enter.")
            key = {"tournament_id": row.id, "player_id": player.id}
            returning = update(entrants).filter_by(**key).values(has_left=False)
            if not await connection.scalar(returning.returning(entrants.c.player_id)):
                entered = select(func.count()).where(entrants.c.tournament_id == row.id)
                if await connection.scalar(entered) >= MOST_ENTRANTS:
                    raise Problem(Code.ROOM_FULL, "That tournament is full. You can still watch.")
                entry = insert(entrants).values(**key, joined_at=self._clock(), has_left=False)
                await connection.execute(entry)
            await self._note_presence(connection, row.room_id, [player.id])

    async def leave(self, player: Player, code: str) -> None:
        """Whoever has raced stays in the standings, or leaving would undo a defeat."""
        async with self._locked(code) as (connection, row):
            require_not_over(row)
            room = await find_room(connection, rooms.c.id == row.room_id)
            await self._room_service.remove(connection, room, members.c.player_id == player.id)
            raced = select(contestants.c.round_id).filter_by(player_id=player.id).join(rounds)
            has_raced = await connection.scalar(raced.where(rounds.c.room_id == room.id).limit(1))
            leaving = update(entrants).values(has_left=True) if has_raced else delete(entrants)
            await connection.execute(leaving.filter_by(tournament_id=row.id, player_id=player.id))

    async def cancel(self, player: Player, code: str) -> None:
        async with self._locked(code) as (connection, row):
            if not may_cancel(player, row):
                raise Problem(Code.NOT_HOST, "Only its creator or an admin can cancel it.")
            await hosting.cancel(connection, code, self._clock())
            if player.is_admin:
                host = Host(self._database, self._clock, admin_id=player.id)
                await host.log(connection, Action.CANCEL, row.creator_id, row.name)

    async def mark_present(self, room_id: int, player_ids: Collection[int]) -> None:
        """Those of them who are entrants become members of the room, or stay so."""
        async with self._database.write() as connection:
            await lock_room(connection, rooms.c.id == room_id, self._clock())
            await self._note_presence(connection, room_id, player_ids)

    def _plan(self, creator: Player, asked: CreateTournament) -> TournamentPlan:
        if asked.game not in RACE_GAMES:
            raise Problem(Code.NO_SUCH_GAME, f"Tournaments here play: {', '.join(RACE_GAMES)}.")
        starts_at, now = to_ms(asked.starts_at), self._clock()
        if starts_at < now - _STILL_NOW_MS:
            raise Problem(Code.INVALID_REQUEST, "That start time has passed.")
        if starts_at > now + MOST_DAYS_AHEAD * _DAY_MS:
            raise Problem(Code.INVALID_REQUEST, "A tournament can start at most a year from now.")
        zone = _zone_named(asked.timezone) if asked.timezone else self._settings.timezone
        return TournamentPlan(
            name=asked.name,
            game=asked.game,
            public=asked.public,
            creator_id=creator.id,
            starts_at=starts_at,
            rounds=asked.rounds,
            break_ms=1000 * asked.break_s,
            zone=zone.key,
            local_start=wall_time(starts_at, zone),
            series=str(uuid.uuid4()),
        )

    async def _note_presence(
        self, connection: Transaction, room_id: int, player_ids: Collection[int]
    ) -> None:
        now, in_room = self._clock(), members.c.room_id == room_id
        seen = update(members).where(in_room, members.c.player_id.in_(player_ids))
        await connection.execute(seen.values(seen_at=now))
        arrivals = (
            select(tournaments.c.room_id, entrants.c.player_id, *map(literal, (False, now, now)))
            .join_from(entrants, tournaments)
            .join(players, players.c.id == entrants.c.player_id)
            .where(tournaments.c.room_id == room_id, tournaments.c.ended_at.is_(None))
            .where(players.c.id.in_(player_ids), players.c.banned_at.is_(None))
            .where(~entrants.c.has_left)
            .where(~exists().where(in_room, members.c.player_id == entrants.c.player_id))
        )
        columns = "room_id", "player_id", "ready", "joined_at", "seen_at"
        await connection.execute(insert(members).from_select(columns, arrivals))

    @asynccontextmanager
    async def _locked(self, code: str) -> AsyncIterator[tuple[Transaction, TournamentRow]]:
        async with self._database.write() as connection:
            row = await lock_tournament(connection, with_code(code), self._clock())
            yield connection, row
        self._pubsub.announce(room_topic(row.room_id))


def _zone_named(name: str) -> ZoneInfo:
    try:
        return ZoneInfo(name)
    except (LookupError, ValueError, OSError):
        detail = "That is not a time zone. Use an IANA name, such as Asia/Taipei."
        raise Problem(Code.INVALID_REQUEST, detail) from None
