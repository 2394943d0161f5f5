"""The ranked tries of deleted accounts, kept until the day closes so that none is had twice."""

from hashlib import sha256

from sqlalchemy import bindparam, delete, exists, insert, select

from mahjong_protocol.names import name_key
from mahjong_server.infra.clock import Clock
from mahjong_server.infra.storage.database import Database
from mahjong_server.infra.storage.schema import dailies, players, runs, spent_tries
from mahjong_server.infra.storage.transaction import Transaction

SPENT_TRY_NOTICE = "A deleted account of this name had today’s ranked try."

_FORGET_EVERY_MS = 60_000
_IS_MARK = [spent_tries.c[name] == bindparam(name) for name in ("daily_id", "name_hash")]
_IS_SPENT = select(exists().where(*_IS_MARK))


class SpentTries:
    def __init__(self, database: Database, clock: Clock) -> None:
        self._database = database
        self._clock = clock
        self._next_look_at = 0

    async def has(self, daily_id: int, name: str) -> bool:
        async with self._database.read() as connection:
            return await is_spent(connection, daily_id, name)

    async def forget_closed_days(self) -> None:
        if (now := self._clock()) < self._next_look_at:
            return
        is_stale = exists().where(
            dailies.c.id == spent_tries.c.daily_id, dailies.c.closes_at <= now
        )
        async with self._database.read() as connection:
            stale = await connection.scalar(select(spent_tries.c.daily_id).where(is_stale).limit(1))
        if stale:
            async with self._database.write() as connection:
                await connection.execute(delete(spent_tries).where(is_stale))
        self._next_look_at = now + _FORGET_EVERY_MS


async def remember_tries(connection: Transaction, player_id: int, now: int) -> None:
    """Before a player is erased."""
    tried = (
        select(runs.c.daily_id, players.c.name)
        .select_from(runs.join(players).join(dailies))
        .where(runs.c.player_id == player_id, runs.c.ranked, dailies.c.closes_at > now)
    )
    for daily_id, name in await connection.execute(tried):
        if not await is_spent(connection, daily_id, name):  # A renamed player may inherit one.
            await connection.execute(insert(spent_tries), _mark(daily_id, name))


async def is_spent(connection: Transaction, daily_id: int, name: str) -> bool:
    return bool(await connection.scalar(_IS_SPENT, _mark(daily_id, name)))


async def forget_try(connection: Transaction, daily_id: int, name: str) -> bool:
    """Returns whether there was one."""
    forgetting = delete(spent_tries).where(*_IS_MARK).returning(spent_tries.c.daily_id)
    return await connection.scalar(forgetting, _mark(daily_id, name)) is not None


def _mark(daily_id: int, name: str) -> dict[str, object]:
    name_hash = sha256(f"{daily_id} {name_key(name)}".encode()).hexdigest()
    return {"daily_id": daily_id, "name_hash": name_hash}
