"""Finding rooms and their rounds."""

from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, bindparam, exists, select, update

from mahjong_protocol.problems import Code
from mahjong_protocol.rooms import room_code
from mahjong_server.infra.problems import Problem
from mahjong_server.infra.shares import current_share
from mahjong_server.infra.storage.schema import members, rooms, rounds
from mahjong_server.infra.storage.transaction import Transaction
from mahjong_server.play.rooms.contest import RoundRow

ALWAYS_PRESENT = 2**53
"""A house bot's `seen_at`, so that it is never away."""
IS_HOUSE_BOT = members.c.seen_at == ALWAYS_PRESENT
_LATEST_ROUND = (
    select(rounds).filter_by(room_id=bindparam("id")).order_by(rounds.c.number.desc()).limit(1)
)


class RoomRow(NamedTuple):
    id: int
    code: str
    game: str
    public: bool
    host_id: int | None
    changed_at: int
    options: dict[str, Any] | None


def with_code(typed: str) -> ColumnElement[bool]:
    """A private room's code is its key, so whoever is asking may only try so many wrong ones."""
    code = room_code(typed)
    if code and (share := current_share()):
        share.try_code(code)
    return rooms.c.code == (code or "")


def open_with_id(room_id: int) -> ColumnElement[bool]:
    return (rooms.c.id == room_id) & rooms.c.code.is_not(None)


async def find_room(connection: Transaction, which: ColumnElement[bool]) -> RoomRow:
    row = (await connection.execute(select(rooms).where(which))).first()
    if row is None:
        raise Problem(Code.NO_SUCH_ROOM, "No open room has that code.")
    if share := current_share():
        share.found_code(row.code)
    return RoomRow(*row)


async def lock_room(connection: Transaction, which: ColumnElement[bool], now: int) -> RoomRow:
    """Every change to a room starts here, so they happen one at a time across all processes."""
    await connection.execute(update(rooms).where(which).values(changed_at=now))
    return await find_room(connection, which)


async def latest_round(connection: Transaction, room_id: int) -> RoundRow | None:
    found = (await connection.execute(_LATEST_ROUND, {"id": room_id})).all()
    return RoundRow(*found[0]) if found else None


async def is_member(connection: Transaction, room_id: int, player_id: int) -> bool:
    own = members.c.room_id == room_id, members.c.player_id == player_id
    return bool(await connection.scalar(select(exists().where(*own))))


async def house_bots_in(connection: Transaction, room_id: int) -> set[int]:
    query = select(members.c.player_id).filter_by(room_id=room_id).where(IS_HOUSE_BOT)
    return set(await connection.scalars(query))
