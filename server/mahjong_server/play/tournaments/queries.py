"""Finding, locking and storing tournaments."""

import secrets
from enum import StrEnum
from typing import NamedTuple

from sqlalchemy import ColumnElement, Select, insert, select, update

from mahjong_protocol.problems import Code
from mahjong_protocol.rooms import CODE_LETTERS
from mahjong_protocol.tournaments import CODE_LENGTH, tournament_code
from mahjong_server.infra.problems import Problem
from mahjong_server.infra.shares import current_share
from mahjong_server.infra.storage.schema import members, rooms, tournaments
from mahjong_server.infra.storage.transaction import Transaction
from mahjong_server.play.rooms.queries import lock_room
from mahjong_server.play.rooms.views import AWAY_AFTER_MS


class Outcome(StrEnum):
    FINISHED = "finished"
    CANCELLED = "cancelled"
    TOO_FEW = "too_few"


class TournamentPlan(NamedTuple):
    """What its creator chose."""

    name: str
    game: str
    public: bool
    creator_id: int | None
    starts_at: int
    rounds: int
    break_ms: int
    zone: str
    local_start: str
    series: str
    repeats: bool = False


class TournamentRow(NamedTuple):
    id: int
    room_id: int
    code: str
    name: str
    game: str
    public: bool
    creator_id: int | None
    starts_at: int
    rounds: int
    break_ms: int
    zone: str
    local_start: str
    series: str
    repeats: bool
    rounds_played: int
    next_round_at: int | None
    gives_up_at: int | None
    started_at: int | None
    ended_at: int | None
    outcome: str | None

    @property
    def plan(self) -> TournamentPlan:
        return TournamentPlan._make(getattr(self, name) for name in TournamentPlan._fields)


def with_code(typed: str) -> ColumnElement[bool]:
    """Wrong codes count against the asker, as a room's do."""
    code = tournament_code(typed)
    if code and (share := current_share()):
        share.try_code(code)
    return tournaments.c.code == (code or "")


async def find_tournament(connection: Transaction, which: ColumnElement[bool]) -> TournamentRow:
    row = (await connection.execute(select(tournaments).where(which))).first()
    if row is None:
        raise Problem(Code.NO_SUCH_TOURNAMENT, "No tournament has that code.")
    if share := current_share():
        share.found_code(row.code)
    return TournamentRow(*row)


async def lock_tournament(
    connection: Transaction, which: ColumnElement[bool], now: int
) -> TournamentRow:
    """Its room's lock is its own, so its changes and its rounds' happen one at a time."""
    found = await find_tournament(connection, which)
    await lock_room(connection, rooms.c.id == found.room_id, now)
    return await find_tournament(connection, tournaments.c.id == found.id)


async def change(connection: Transaction, row: TournamentRow, **values: object) -> None:
    await connection.execute(update(tournaments).filter_by(id=row.id).values(values))


async def end(connection: Transaction, row: TournamentRow, outcome: Outcome, now: int) -> None:
    await change(
        connection, row, outcome=outcome.value, ended_at=now, next_round_at=None, gives_up_at=None
    )


async def insert_tournament(connection: Transaction, plan: TournamentPlan, now: int) -> str:
    """Returns its code. Its room has none, so the routes of rooms cannot reach it."""
    room = insert(rooms).values(game=plan.game, public=False, changed_at=now)
    room_id = await connection.scalar(room.returning(rooms.c.id))
    code = "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))
    own = {"room_id": room_id, "code": code, "rounds_played": 0, "next_round_at": plan.starts_at}
    await connection.execute(insert(tournaments).values(plan._asdict() | own))
    return code


def players_here(room_id: int, now: int) -> Select[int]:
    """An entrant is a member of the room for as long as they stay connected."""
    here = members.c.room_id == room_id, members.c.seen_at >= now - AWAY_AFTER_MS
    return select(members.c.player_id).where(*here)


def require_not_over(row: TournamentRow) -> None:
    if row.ended_at is not None:
        raise Problem(Code.TOURNAMENT_OVER, "That tournament is over.")
