"""Notices the server's own outages, and shares them among its processes.

Each second, every process stores a pulse through the move log's queue. A pulse that lands on time
shows that the process is alive, and has stored the moves that it heard before.
"""

import asyncio
import secrets
import time
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from sqlalchemy import Connection, delete, insert, select, update

from mahjong_server.infra.clock import Clock
from mahjong_server.infra.outages import NO_OUTAGES, Outage, Outages
from mahjong_server.infra.storage.database import Database, DatabaseUnavailable
from mahjong_server.infra.storage.move_log import MoveLog
from mahjong_server.infra.storage.schema import outages, processes

PULSE_S = 1.0
LATE_S = 3.0
"""A longer gap between two pulses is an outage."""
STALLED_S = 3.0
"""If a pause between pulses lasts this long, the process itself stood still."""
DEAD_S = 10.0
"""Another process that misses its pulses for this long is taken to have died."""
_GOODBYE_S = 1
_KEPT_MS = 7 * 86_400_000
_OTHERS = select(processes).order_by(processes.c.id)
_LATEST = select(*outages.c[Outage._fields]).order_by(outages.c.id.desc()).limit(100)


class _Process(NamedTuple):
    id: str
    pulses: int | None
    stored_until: int


class _Findings(NamedTuple):
    was_sound: bool
    others: list[_Process]
    past: list[Outage]


class OutageMonitor:
    def __init__(self, database: Database, move_log: MoveLog, clock: Clock) -> None:
        self._database = database
        self._move_log = move_log
        self._clock = clock
        self._own = _Process(secrets.token_hex(8), 0, clock())
        self._pulse_count = 0
        self._known = NO_OUTAGES
        self._is_in_outage = self._has_stalled = False
        self._stall_count = 0
        self._seen = 0, 0  # Failed appends and stalls, as they were before the last pulse.
        # By the system's clock, since the monotonic one stops while a computer sleeps.
        self._pulsed_at: float | None = None
        self._unchanged_since: dict[_Process, float] = {}

    def outages(self) -> Outages:
        if self._is_in_outage or self._has_new_trouble():
            return self._known.unsettled_after(self._own.stored_until)
        return self._known

    async def pulse_forever(self) -> None:
        while True:
            await asyncio.sleep(PULSE_S)
            await self.pulse()

    async def watch_for_stalls(self) -> None:
        while True:
            slept_at = time.time()
            await asyncio.sleep(PULSE_S)
            if time.time() - slept_at > STALLED_S:
                self._stall_count += 1

    async def pulse(self) -> None:
        now, counts = self._clock(), self._counts()
        self._pulse_count += 1
        self._has_stalled |= self._stall_count != self._seen[1]
        try:
            found = await self._move_log.share_commit(partial(self._store_pulse, now))
        except DatabaseUnavailable:
            self._is_in_outage, self._unchanged_since = True, {}
            return
        if found.was_sound:
            self._own = self._own._replace(stored_until=now)
            self._has_stalled &= not self._is_in_outage  # It is on record now.
        self._is_in_outage = not found.was_sound or self._has_new_trouble()
        self._pulsed_at, self._seen = time.time(), counts
        # The others may have shared this process's trouble, so their time starts again.
        earlier = {} if self._is_in_outage else self._unchanged_since
        self._unchanged_since = {row: earlier.get(row, self._pulsed_at) for row in found.others}
        stored_until = min((row.stored_until for row in found.others), default=None)
        self._known = Outages(found.past, stored_until)

    async def stop(self) -> None:
        """Spare the next process the wait to see whether this one is dead."""
        is_sound = not (self._is_in_outage or self._has_new_trouble())
        until = self._clock() if is_sound else self._own.stored_until
        own = update(processes).filter_by(id=self._own.id)
        with suppress(DatabaseUnavailable, TimeoutError):
            async with asyncio.timeout(_GOODBYE_S), self._database.write() as connection:
                await connection.execute(own.values(pulses=None, stored_until=until))

    def _has_new_trouble(self) -> bool:
        is_late = self._pulsed_at is not None and time.time() - self._pulsed_at > LATE_S
        return is_late or self._counts() != self._seen

    def _counts(self) -> tuple[int, int]:
        return self._move_log.failed_appends, self._stall_count

    def _store_pulse(self, now: int, connection: Connection) -> _Findings:
        # Asked only here, once the moves that were queued before have landed or failed.
        is_sound = not self._has_new_trouble()
        until = now if is_sound else self._own.stored_until
        own = self._own._replace(pulses=self._pulse_count, stored_until=until)._asdict()
        if not connection.execute(update(processes).filter_by(id=self._own.id), own).rowcount:
            connection.execute(insert(processes), own)
        if is_sound and self._is_in_outage:
            _record(Outage(self._own.stored_until, now, self._has_stalled), connection)
        others = []
        for row in map(_Process._make, connection.execute(_OTHERS).all()):
            if row.id == self._own.id:
                continue
            if not (is_sound and self._has_ended(row, now)):
                others.append(row)
            elif connection.execute(delete(processes).filter_by(**row._asdict())).rowcount:
                _record(Outage(min(row.stored_until, now), now), connection)
        return _Findings(is_sound, others, [Outage(*row) for row in connection.execute(_LATEST)])

    def _has_ended(self, other: _Process, now: int) -> bool:
        if other.pulses is None:
            return True
        if self._pulsed_at is None:  # A process that is starting has not watched the others.
            return now - other.stored_until > DEAD_S * 1000
        return time.time() - self._unchanged_since.get(other, time.time()) > DEAD_S


def _record(outage: Outage, connection: Connection) -> None:
    connection.execute(delete(outages).where(outages.c.ended_at < outage.ended_at - _KEPT_MS))
    connection.execute(insert(outages), outage._asdict())
