"""Giving a seat to a bot from within a room's own transaction."""

from contextlib import suppress

from sqlalchemy import func, insert, select, update
from sqlalchemy.exc import IntegrityError

from mahjong_server.infra.storage.schema import hand_seats, instances, moves
from mahjong_server.infra.storage.transaction import Transaction
from mahjong_server.play.tables.hand import HandNote


async def give_up_seat(connection: Transaction, round_id: int, player_id: int, now: int) -> None:
    in_log = moves.c.instance_id == instances.c.id
    is_about_seat = moves.c.move.in_([HandNote.HANDED_OVER.value, HandNote.TAKEN_BACK.value])
    last_change = select(moves.c.move).where(in_log, moves.c.actor == hand_seats.c.seat)
    last_change = last_change.where(is_about_seat).order_by(moves.c.seq.desc()).limit(1)
    query = (
        select(
            instances.c.id,
            hand_seats.c.seat,
            select(func.max(moves.c.seq)).where(in_log).scalar_subquery().label("seq"),
            last_change.scalar_subquery().label("last_change"),
        )
        .join_from(instances, hand_seats, hand_seats.c.hand_id == instances.c.id)
        .where(instances.c.round_id == round_id, instances.c.deadline.is_not(None))
        .where(hand_seats.c.player_id == player_id)
    )
    while (row := (await connection.execute(query)).first()) and (
        row.last_change != HandNote.HANDED_OVER
    ):
        note = insert(moves).values(instance_id=row.id, seq=(row.seq or 0) + 1, at=now)
        with suppress(IntegrityError):  # A move got in first, and may even have ended the hand.
            async with connection.begin_nested():
                await connection.execute(
                    note.values(actor=row.seat, move=HandNote.HANDED_OVER.value)
                )
            await connection.execute(update(instances).filter_by(id=row.id).values(deadline=now))
