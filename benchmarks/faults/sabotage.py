"""The faults. Each breaks one thing, waits, and mends it."""

import asyncio
import resource
import sqlite3
from collections.abc import Awaitable, Callable, Sequence
from contextlib import closing, suppress
from pathlib import Path

import asyncpg

from benchmarks.faults.players import Crowd
from benchmarks.faults.services import GameServer, Postgres, Redis

_OUTAGE_S = 0.8
_LONG_OUTAGE_S = 20  # Longer than any of the server's timeouts.
_LOCK_S = 5
_FULL_DISK = """
    CREATE OR REPLACE FUNCTION full_disk() RETURNS trigger LANGUAGE plpgsql AS
        $$ BEGIN RAISE 'No space left on device' USING ERRCODE = 'disk_full'; END $$;
    CREATE TRIGGER full_disk BEFORE INSERT ON {table} EXECUTE FUNCTION full_disk()
"""


class Saboteur:
    def __init__(
        self,
        crowd: Crowd,
        servers: Sequence[GameServer],
        postgres: Postgres | None,
        redis: Redis | None,
        sqlite_file: Path,
    ) -> None:
        self._sqlite_file = sqlite_file
        self.most_growth = 0
        """In bytes, of any server while its database was away."""
        self._outages = 0
        self._crowd, self._servers, self._postgres, self._redis = crowd, servers, postgres, redis

    def repertoire(self) -> list[Callable[[], Awaitable[None]]]:
        faults = [self.kill_a_server, self.cut_sockets, self.fill_the_disk, self.lock_the_database]
        return (
            [*faults, self.refuse_results, self.crash_postgres, self.crash_redis]
            if self._postgres
            else [*faults]
        )

    async def kill_a_server(self) -> None:
        server = self._crowd.chance.choice(self._servers)
        await asyncio.to_thread(server.stop)
        await asyncio.to_thread(server.start)

    async def cut_sockets(self) -> None:
        for socket in list(self._crowd.sockets):
            socket.transport.abort()

    async def fill_the_disk(self) -> None:
        if self._postgres:
            await self._tell_postgres(self._postgres, _FULL_DISK.format(table="moves"))
            await self._expect_silence()
            await self._tell_postgres(self._postgres, "DROP TRIGGER full_disk ON moves")
            return
        # With this limit the kernel itself refuses SQLite's writes.
        self._limit_file_size(0)
        await self._expect_silence()
        self._limit_file_size(resource.RLIM_INFINITY)

    async def lock_the_database(self) -> None:
        """Nothing fails, but no move can be written and no run started."""
        if self._postgres:
            locking = f"LOCK moves, runs IN SHARE MODE; SELECT pg_sleep({_LOCK_S})"
            with suppress(asyncpg.DeadlockDetectedError):
                await self._tell_postgres(self._postgres, locking)
            return
        with closing(sqlite3.connect(self._sqlite_file, 30, check_same_thread=False)) as other:
            await asyncio.to_thread(other.execute, "BEGIN IMMEDIATE")
            await asyncio.sleep(_LOCK_S)

    async def refuse_results(self) -> None:
        """The disk fills between a last move and its result, which must not land apart."""
        assert self._postgres
        await self._tell_postgres(self._postgres, _FULL_DISK.format(table="results"))
        await asyncio.sleep(2 * _OUTAGE_S)
        await self._tell_postgres(self._postgres, "DROP TRIGGER full_disk ON results")

    async def crash_postgres(self) -> None:
        assert self._postgres
        await asyncio.to_thread(self._postgres.stop)
        await self._expect_silence()
        await asyncio.to_thread(self._postgres.start)

    async def crash_redis(self) -> None:
        assert self._redis
        await asyncio.to_thread(self._redis.stop)
        await asyncio.sleep(_OUTAGE_S)
        await asyncio.to_thread(self._redis.start)

    async def _expect_silence(self) -> None:
        """Nothing that is sent from now on may be acknowledged until the database is back."""
        memory = [server.memory() for server in self._servers]
        sent_before = {game.run_id: game.sent for game in self._crowd.games}
        self._outages += 1
        await asyncio.sleep(_OUTAGE_S if self._outages % 10 else _LONG_OUTAGE_S)
        for game in self._crowd.games:
            if game.acknowledged > sent_before.get(game.run_id, 0):
                self._crowd.broken_promises.append(
                    f"Run {game.run_id} had an ack with no database."
                )
        for server, before in zip(self._servers, memory, strict=True):
            self.most_growth = max(self.most_growth, server.memory() - before)

    def _limit_file_size(self, size: int) -> None:
        for server in self._servers:
            resource.prlimit(
                server.process.pid, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY)
            )

    @staticmethod
    async def _tell_postgres(postgres: Postgres, statements: str) -> None:
        connection = await asyncpg.connect(postgres.url)
        try:
            await connection.execute(statements)
        finally:
            await connection.close()
