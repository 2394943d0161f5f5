"""A host's one-time way back in, for a player who has lost their recovery code."""

from sqlalchemy import delete, insert, update

from mahjong_server.infra.storage.schema import players, ways_back
from mahjong_server.infra.storage.transaction import Transaction
from mahjong_server.players import credentials

WAY_BACK_HOURS = 24


async def issue_way_back(connection: Transaction, player_id: int, now: int) -> str:
    """Replaces any that the player had."""
    code = credentials.new_way_back_code()
    await withdraw_way_back(connection, player_id)
    await connection.execute(
        insert(ways_back).values(
            player_id=player_id,
            hash=credentials.link_hash(code),
            expires_at=now + WAY_BACK_HOURS * 3_600_000,
        )
    )
    return code


async def withdraw_way_back(connection: Transaction, player_id: int) -> None:
    await connection.execute(delete(ways_back).filter_by(player_id=player_id))


async def spend_way_back(connection: Transaction, typed: str, now: int) -> int | None:
    """Whose it was, if it was good."""
    spending = delete(ways_back).where(
        ways_back.c.hash == credentials.link_hash(typed), ways_back.c.expires_at > now
    )
    player_id: int | None = await connection.scalar(spending.returning(ways_back.c.player_id))
    return player_id


async def replace_recovery_code(connection: Transaction, player_id: int) -> str:
    code = credentials.new_recovery_code()
    replacing = update(players).values(recovery_hash=credentials.recovery_hash(code))
    await connection.execute(replacing.filter_by(id=player_id))
    return code
