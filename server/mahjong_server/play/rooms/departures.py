"""What follows when a player is no longer in a room. The caller holds the room's lock."""

from sqlalchemy import delete, func, select, update

from mahjong_server.infra.storage.schema import contestants, members, rooms, rounds
from mahjong_server.infra.storage.transaction import Transaction
from mahjong_server.play.rooms.contest import RoundRow
from mahjong_server.play.rooms.queries import IS_HOUSE_BOT, latest_round


async def vacate(
    connection: Transaction, room_id: int, player_id: int, fewest_players: int
) -> RoundRow | None:
    """Free their place, in a countdown too. Returns any round that is already being played."""
    await connection.execute(delete(members).filter_by(room_id=room_id, player_id=player_id))
    present = select(members.c.player_id).filter_by(room_id=room_id).where(~IS_HOUSE_BOT)
    next_host = await connection.scalar(
        present.order_by(*members.c["joined_at", "player_id"]).limit(1)
    )
    await connection.execute(
        update(rooms).filter_by(id=room_id, host_id=player_id).values(host_id=next_host)
    )
    if next_host is None:  # Bots do not stay on by themselves.
        await connection.execute(delete(members).filter_by(room_id=room_id))
    played = await latest_round(connection, room_id)
    if played is None or played.ended_at is not None:
        return None
    if played.ends_by is not None:
        return played
    in_round = contestants.c.round_id == played.id
    await connection.execute(delete(contestants).where(in_round).filter_by(player_id=player_id))
    remaining = (await connection.execute(select(func.count()).where(in_round))).scalar_one()
    if next_host is None or remaining < fewest_players:
        await connection.execute(delete(contestants).where(in_round))
        await connection.execute(delete(rounds).filter_by(id=played.id))
    return None
