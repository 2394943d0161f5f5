"""Queries about tables: their hands, occupants and sockets."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import replace
from typing import Any

from sqlalchemy import Row, bindparam, select, update

from mahjong_engine.registry import TABLE_GAMES
from mahjong_server.infra.storage.move_log import LoggedMove
from mahjong_server.infra.storage.schema import (
    hand_seats,
    hands,
    instances,
    members,
    moves,
    players,
    rooms,
    rounds,
)
from mahjong_server.infra.storage.transaction import Transaction
from mahjong_server.play.tables.hand import Hand, HandRecord, SeatOccupant
from mahjong_server.play.tables.snapshot import MemberPresence, TableSnapshot

_DELETED_NAME = "Deleted player"

# Every open table asks these each second, so they are built once.
_ROOM = (
    select(*rooms.c["code", "host_id"], *members.c["player_id", "seen_at", "sockets"])
    .outerjoin_from(rooms, members)
    .where(rooms.c.id == bindparam("room_id"))
)
_LATEST_HAND = (
    select(
        *hands.c["id", "public_id", "seed"],
        *instances.c["game", "rules_version", "setup", "created_at", "deadline", "round_id"],
        *rounds.c["number", "ends_by", "ended_at"],
    )
    .select_from(rounds.join(instances).join(hands))
    .where(rounds.c.room_id == bindparam("room_id"))
    .order_by(rounds.c.number.desc(), hands.c.number.desc())
    .limit(1)
)
_OCCUPANTS = (
    select(hand_seats, *players.c["name", "is_bot", "bot_level"])
    .outerjoin_from(hand_seats, players)
    .where(hand_seats.c.hand_id.in_(bindparam("hand_ids", expanding=True)))
    .order_by(*hand_seats.primary_key)
)
_MOVES_AFTER = (
    select(*moves.c["seq", "actor", "move", "at"])
    .where(moves.c.instance_id == bindparam("hand_id"), moves.c.seq > bindparam("seq"))
    .order_by(moves.c.seq)
)
_OVERDUE = (
    select(rounds.c.room_id)
    .select_from(instances.join(hands).join(rounds))
    .where(instances.c.deadline <= bindparam("now"))
    .order_by(instances.c.deadline)
    .limit(200)
)


async def read_snapshot(connection: Transaction, room_id: int, known: Hand | None) -> TableSnapshot:
    """If `known` is still the latest hand, only its new moves are replayed."""
    rows = (await connection.execute(_ROOM, {"room_id": room_id})).all()
    present = {
        row.player_id: MemberPresence(row.seen_at, row.sockets) for row in rows if row.player_id
    }
    snapshot = TableSnapshot(rows[0].code is not None, rows[0].host_id, present)
    row = (await connection.execute(_LATEST_HAND, {"room_id": room_id})).first()
    if row is None:
        return snapshot
    occupants = (await read_occupants(connection, [row.id]))[row.id]
    if known and known.record.id == row.id:
        hand = replace(known, occupants=occupants)
    else:
        hand = Hand.dealt(_record(row), occupants)
    return snapshot._replace(
        hand=await caught_up(connection, hand),
        stored_deadline=row.deadline,
        has_round_ended=row.ended_at is not None,
    )


async def caught_up(connection: Transaction, hand: Hand) -> Hand:
    asked = {"hand_id": hand.record.id, "seq": len(hand.log)}
    return hand.replayed(LoggedMove(*row) for row in await connection.execute(_MOVES_AFTER, asked))


async def read_occupants(
    connection: Transaction, hand_ids: Collection[int]
) -> dict[int, tuple[SeatOccupant, ...]]:
    found: defaultdict[int, tuple[SeatOccupant, ...]] = defaultdict(tuple)
    for row in await connection.execute(_OCCUPANTS, {"hand_ids": list(hand_ids)}):
        name, is_bot = row.name or _DELETED_NAME, bool(row.is_bot)
        found[row.hand_id] += (
            SeatOccupant(row.player_id, name, is_bot, row.bot_level, row.stand_in),
        )
    return found


async def rooms_overdue(connection: Transaction, now: int) -> list[int]:
    return [row.room_id for row in await connection.execute(_OVERDUE, {"now": now})]


async def count_socket(connection: Transaction, room_id: int, player_id: int) -> int:
    """Returns the number of a member's new socket, or zero for anyone who is not a member."""
    own = update(members).filter_by(room_id=room_id, player_id=player_id)
    counting = own.values(sockets=members.c.sockets + 1).returning(members.c.sockets)
    return await connection.scalar(counting) or 0


def _record(row: Row[Any]) -> HandRecord:
    return HandRecord(
        id=row.id,
        public_id=row.public_id,
        game=TABLE_GAMES.require(row.game, row.rules_version),
        seed=row.seed,
        setup=row.setup,
        created_at=row.created_at,
        round_id=row.round_id,
        round_number=row.number,
        ends_by=row.ends_by,
    )
