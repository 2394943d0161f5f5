"""What follows when a player is no longer in a room. The caller holds the room's lock."""

from sqlalchemy import case, delete, exists, func, select, update

from mahjong_server.infra.storage.schema import contestants, members, players, rooms, rounds
from mahjong_server.infra.storage.transaction import Transaction
from mahjong_server.play.rooms.contest import RoundRow
from mahjong_server.play.rooms.queries import IS_HOUSE_BOT, latest_round
from mahjong_server.play.rooms.views import AWAY_AFTER_MS


async def vacate(
    connection: Transaction, room_id: int, player_id: int, fewest_players: int, now: int
) -> RoundRow | None:
    """Free their place, in a countdown too. Returns any round that is already being played."""
    await connection.execute(delete(members).filter_by(room_id=room_id, player_id=player_id))
    next_host = await _next_host(connection, room_id, now)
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


async def note_leaving(connection: Transaction, round_id: int, player_id: int, at: int) -> None:
    """Only the first time, or coming back to leave again would pass for staying."""
    own = update(contestants).filter_by(round_id=round_id, player_id=player_id, left_at=None)
    is_person = exists().where(players.c.id == player_id, players.c.bot_level.is_(None))
    await connection.execute(own.where(is_person).values(left_at=at))


async def _next_host(connection: Transaction, room_id: int, now: int) -> int | None:
    """The longest-standing person who is there, or else whoever was there last."""
    seen_at = case((members.c.seen_at >= now - AWAY_AFTER_MS, now), else_=members.c.seen_at)
    people = select(members.c.player_id).filter_by(room_id=room_id).where(~IS_HOUSE_BOT)
    in_line = people.order_by(seen_at.desc(), *members.c["joined_at", "player_id"])
    player_id: int | None = await connection.scalar(in_line.limit(1))
    return player_id
