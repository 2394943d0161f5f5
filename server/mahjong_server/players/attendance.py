"""Which players have been here, and on which days."""

import asyncio
from collections.abc import Callable, Iterable
from datetime import date, timedelta, tzinfo

from sqlalchemy import Date, bindparam, delete, select, text

from mahjong_server.infra.clock import Clock, to_datetime
from mahjong_server.infra.storage.database import Database
from mahjong_server.infra.storage.schema import players, visits
from mahjong_server.infra.storage.transaction import in_batches

DAYS_KEPT = 30

_MINUTE_MS = 60_000
_STORE_EVERY_S = 10
_VISIT = text(
    "INSERT INTO visits (day, player_id, seen_at) VALUES (:day, :player_id, :seen_at) "
    "ON CONFLICT (day, player_id) DO UPDATE SET seen_at = excluded.seen_at"
).bindparams(bindparam("day", type_=Date))


class Attendance:
    """A player is stored at most once a minute by each process, however much they ask."""

    def __init__(self, database: Database, clock: Clock, zone: tzinfo) -> None:
        self._database = database
        self._clock = clock
        self._zone = zone
        self._seen: set[int] = set()
        self._stored: set[int] = set()
        self._minute = 0
        self._pruned_on: date | None = None

    def note(self, player_id: int) -> None:
        self._seen.add(player_id)

    def today(self) -> date:
        return to_datetime(self._clock()).astimezone(self._zone).date()

    async def store_forever(self, connected: Callable[[], Iterable[int]]) -> None:
        """`connected` gives those with a socket open, who may ask for nothing for an hour."""
        while True:
            await asyncio.sleep(_STORE_EVERY_S)
            self._seen.update(connected())
            await self.store()

    async def store(self) -> None:
        now, today = self._clock(), self.today()
        if now // _MINUTE_MS != self._minute:
            self._minute, self._stored = now // _MINUTE_MS, set()
        new, self._seen = self._seen - self._stored, set()
        for some in in_batches(sorted(new)):
            await self._store_visits(some, today, now)
            self._stored.update(some)
        if today != self._pruned_on:
            too_old = visits.c.day <= today - timedelta(days=DAYS_KEPT)
            async with self._database.write() as connection:
                await connection.execute(delete(visits).where(too_old))
            self._pruned_on = today

    async def _store_visits(self, player_ids: Iterable[int], today: date, now: int) -> None:
        # It passes over a player whose row is locked, so it can never deadlock with their result.
        existing = (
            select(players.c.id)
            .where(players.c.id.in_(player_ids))
            .order_by(players.c.id)
            .with_for_update(read=True, key_share=True, skip_locked=True)
        )
        async with self._database.write() as connection:
            found = await connection.scalars(existing)
            if rows := [{"day": today, "player_id": each, "seen_at": now} for each in found]:
                await connection.execute(_VISIT, rows)
