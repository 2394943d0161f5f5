"""Rooms as players see them."""

from collections.abc import Mapping
from typing import NamedTuple

from sqlalchemy import ColumnElement, bindparam, case, exists, false, func, select

from mahjong_protocol.rooms import Contestant, Member, Room, RoomSummary, Round
from mahjong_server.infra.clock import Clock, to_datetime
from mahjong_server.infra.outages import KnownOutages, Outages
from mahjong_server.infra.storage.database import Database
from mahjong_server.infra.storage.schema import contestants, members, players, rooms, rounds
from mahjong_server.infra.storage.transaction import Transaction
from mahjong_server.play.rooms.contest import Contest, Interruption, RoundRow, RoundWatcher
from mahjong_server.play.rooms.queries import IS_HOUSE_BOT, find_room, latest_round
from mahjong_server.play.rooms.tallies import RoomTallies, Tally
from mahjong_server.players.service import Player

AWAY_AFTER_MS = 12_000
_ROOMS_LISTED = 100
_LISTED_FOR_MS = 120_000
_MEMBERS = (
    select(members, *players.c["name", "is_bot", "bot_level"])
    .join(players)
    .where(members.c.room_id == bindparam("id"))
    .order_by(members.c.joined_at, players.c.id)
)
_CONTESTANTS = (
    select(contestants, players.c.name, players.c.is_bot.label("bot"))
    .join(players)
    .where(contestants.c.round_id == bindparam("id"))
)


class RoomView(NamedTuple):
    id: int
    room: Room
    dealt_round_id: int | None


class RoomViews:
    def __init__(
        self,
        database: Database,
        contests: Mapping[str, Contest],
        outages: KnownOutages,
        clock: Clock,
    ) -> None:
        self._database = database
        self._contests = contests
        self._outages = outages
        self._clock = clock
        self._tallies = RoomTallies()

    async def listed(
        self, viewer: Player | None = None, only_own: bool = False
    ) -> list[RoomSummary]:
        """The viewer's own rooms, then occupied public ones, the last changed first."""
        here = members.c.room_id == rooms.c.id
        is_own = exists().where(here, members.c.player_id == viewer.id) if viewer else false()
        is_playing = exists().where(rounds.c.room_id == rooms.c.id, rounds.c.ended_at.is_(None))
        # A table keeps its seats for days, with nobody there.
        is_recent = members.c.seen_at >= self._clock() - _LISTED_FOR_MS
        is_on_offer = rooms.c.public & exists().where(here, is_recent, ~IS_HOUSE_BOT)
        query = (
            select(
                *rooms.c["code", "game", "public"],
                players.c.name.label("host"),
                players.c.is_bot.label("host_is_bot"),
                select(func.count()).where(here).scalar_subquery().label("members"),
                is_playing.label("playing"),
            )
            .join(players)
            .where(rooms.c.code.is_not(None), is_own if only_own else is_own | is_on_offer)
            .order_by(case((is_own, 0), else_=1), rooms.c.changed_at.desc())
        )
        async with self._database.read() as connection:
            rows = await connection.execute(query.limit(_ROOMS_LISTED))
        return [
            RoomSummary(**row._asdict(), capacity=self._contests[row.game].most_players)
            for row in rows
        ]

    async def of(self, which: ColumnElement[bool]) -> RoomView:
        async with self._database.read() as connection:
            row = await find_room(connection, which)
            contest = self._contests[row.game]
            played = await latest_round(connection, row.id)
            tallies = await self._tallies.up_to(connection, played) if played else {}
            present = await self._members(connection, row.id, tallies)
            shown_round = (
                await _round(connection, contest, played, self._outages()) if played else None
            )
        is_idle = played is None or played.ended_at is not None
        dealt_round_id = played.id if played and played.ends_by else None
        room = Room(
            code=row.code,
            game=row.game,
            public=row.public,
            capacity=contest.most_players,
            host=present[row.host_id].name if row.host_id else None,
            phase="lobby" if is_idle else "playing" if dealt_round_id else "countdown",
            members=list(present.values()),
            round=shown_round,
            options=row.options or {},
        )
        return RoomView(row.id, room, dealt_round_id)

    def contest_of(self, game: str) -> Contest:
        return self._contests[game]

    def watch(self, view: RoomView) -> RoundWatcher | None:
        round_id = view.dealt_round_id
        return self._contests[view.room.game].watch(round_id) if round_id else None

    async def _members(
        self, connection: Transaction, room_id: int, tallies: Mapping[int, Tally]
    ) -> dict[int, Member]:
        here_since = self._clock() - AWAY_AFTER_MS
        return {
            row.player_id: Member(
                name=row.name,
                bot=row.is_bot,
                level=row.bot_level,
                seat=row.seat,
                ready=row.ready and row.seen_at >= here_since,
                away=row.seen_at < here_since,
                wins=tallies.get(row.player_id, Tally()).wins,
                points=tallies.get(row.player_id, Tally()).points,
            )
            for row in (await connection.execute(_MEMBERS, {"id": room_id})).all()
        }


async def _round(
    connection: Transaction, contest: Contest, played: RoundRow, outages: Outages
) -> Round:
    runs = await contest.runs_of(connection, played.id)
    rows = {
        row.player_id: row
        for row in (await connection.execute(_CONTESTANTS, {"id": played.id})).all()
    }
    ends_by = to_datetime(outages.postponed(played.ends_by)) if played.ends_by else None
    return Round(
        number=played.number,
        starts_at=to_datetime(played.starts_at),
        last_call=ends_by if played.key_to_beat is not None else None,
        ends_by=ends_by,
        interruption=Interruption(played.interruption).explanation if played.interruption else None,
        players=[
            Contestant(
                **rows[player_id]._asdict(),
                has_left=rows[player_id].left_at is not None,
                run_id=runs[player_id].run_id if runs else None,
                result=runs[player_id].result if runs else None,
            )
            for player_id in runs or sorted(rows, key=lambda key: (rows[key].place or 0, key))
        ],
    )
