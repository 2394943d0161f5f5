"""The players that the server itself plays. Each may sit in any number of rooms at once."""

from collections.abc import Collection
from itertools import count

from sqlalchemy import insert, select

from mahjong_engine.game import Level
from mahjong_server.infra.storage.schema import players
from mahjong_server.infra.storage.transaction import Transaction
from mahjong_server.players.names import is_taken, name_columns

_NO_RECOVERY_CODE = ""  # No code has this hash, so nobody can sign in as one.


async def house_bot(
    connection: Transaction, level: Level, other_than: Collection[int], now: int
) -> int:
    """Raises `AlreadyWritten` if another process makes the same new one."""
    idle = select(players.c.id).filter_by(bot_level=level, banned_at=None)
    idle = idle.where(players.c.id.not_in(other_than)).order_by(players.c.id).limit(1)
    if known := await connection.scalar(idle):
        return int(known)
    for number in count(1):
        name = f"{level.capitalize()} Bot {number}"
        if not await is_taken(connection, name):
            break
    new = insert(players).values(
        **name_columns(name),
        recovery_hash=_NO_RECOVERY_CODE,
        created_at=now,
        is_bot=True,
        bot_level=level,
    )
    return int((await connection.execute(new.returning(players.c.id))).scalar_one())
