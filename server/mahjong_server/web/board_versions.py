"""A value that changes whenever a day's board does. Open tabs ask for it every few seconds."""

import asyncio
import time

from sqlalchemy import func, select

from mahjong_server.infra.storage.database import Database
from mahjong_server.infra.storage.schema import results
from mahjong_server.results.leaderboards.sources import daily_source

_RECOUNT_S = 10


class LeaderboardVersions:
    """A board is counted when any result arrives, and now and then in case one was struck off."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._known: dict[int, str] = {}
        self._known_as_of: tuple[int | None, float] | None = None
        self._counting = asyncio.Lock()

    async def of(self, daily_id: int) -> str:
        """Text that changes when a run joins or leaves the board."""
        newest = func.max(results.c.id)
        async with self._counting, self._database.read() as connection:
            as_of = await connection.scalar(select(newest)), time.monotonic() // _RECOUNT_S
            if as_of != self._known_as_of:
                self._known, self._known_as_of = {}, as_of
            if daily_id not in self._known:
                query = select(func.count(), newest).where(daily_source(daily_id).on_board)
                self._known[daily_id] = "{}.{}".format(*(await connection.execute(query)).one())
            return self._known[daily_id]
