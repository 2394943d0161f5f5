"""Brief SQLite transactions, whose statements run on the event loop itself.

Looking up a row takes microseconds, and handing that to a thread costs ten times as much. Only
what can wait is kept off the loop: the commit, and another process's hold on the write lock.
"""

import asyncio
import sqlite3
import time
from collections.abc import AsyncIterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any, NamedTuple

from sqlalchemy import Connection, Executable, exc

from mahjong_server.storage.engines import SQLITE_PATIENCE_S, blocking_sqlite
from mahjong_server.storage.queries import Outcome, Queries, Rows, Work

_READER_PATIENCE_S = 1  # In WAL mode a reader waits only while a crashed log is recovered.
_LOOK_AGAIN_S = 0.005


class _Request(NamedTuple):
    work: Work[Any]
    done: asyncio.Future[Any]


class _OnTheLoop:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    async def execute(self, statement: Executable, parameters: Any = None) -> Rows:
        return self._connection.execute(statement, parameters)

    async def exec_driver_sql(self, statement: str, parameters: Any = None) -> Rows:
        return self._connection.exec_driver_sql(statement, parameters)


class BriefSqlite:
    def __init__(self, file: Path, turn_to_write: asyncio.Lock) -> None:
        self._reader = blocking_sqlite(file, "BEGIN", _READER_PATIENCE_S)
        self._writer = blocking_sqlite(file, "BEGIN IMMEDIATE", 0)
        self._turn_to_write = turn_to_write
        self._committer = ThreadPoolExecutor(1, "mahjong-commit")
        self._waiting: list[_Request] = []
        self._writing: asyncio.Task[None] | None = None

    @asynccontextmanager
    async def read(self) -> AsyncIterator[Queries]:
        with self._reader.begin() as connection:
            yield _OnTheLoop(connection)

    async def write(self, work: Work[Outcome]) -> Outcome:
        """All that wait for the writer go in one transaction, so a rush cannot build a queue."""
        done: asyncio.Future[Outcome] = asyncio.get_running_loop().create_future()
        self._waiting.append(_Request(work, done))
        if self._writing is None or self._writing.done():
            self._writing = asyncio.create_task(self._write_all())
        return await done

    async def close(self) -> None:
        if self._writing:
            await asyncio.wait([self._writing])
        self._committer.shutdown()
        self._reader.dispose()
        self._writer.dispose()

    async def _write_all(self) -> None:
        while self._waiting:
            async with self._turn_to_write:
                group, self._waiting = self._waiting, []
                await self._settle(group)

    async def _settle(self, group: Sequence[_Request]) -> None:
        try:
            with await self._begun(group) as connection:
                outcomes = [await work(_OnTheLoop(connection)) for work, _ in group]
                await asyncio.wrap_future(self._committer.submit(connection.commit))
        except Exception as failure:
            is_everyones = len(group) == 1 or isinstance(failure, exc.OperationalError)
            for request in group:
                if not is_everyones:
                    await self._settle([request])
                elif not request.done.cancelled():
                    request.done.set_exception(failure)
        else:
            for (_, done), outcome in zip(group, outcomes, strict=True):
                if not done.cancelled():
                    done.set_result(outcome)

    async def _begun(self, group: Sequence[_Request]) -> Connection:
        give_up_at = time.monotonic() + SQLITE_PATIENCE_S
        while True:
            connection = self._writer.connect()
            try:
                connection.begin()
            except exc.OperationalError as error:
                connection.close()
                is_busy = getattr(error.orig, "sqlite_errorcode", 0) & 0xFF == sqlite3.SQLITE_BUSY
                is_wanted = not all(done.cancelled() for _, done in group)
                if not (is_busy and is_wanted and time.monotonic() < give_up_at):
                    raise
                await asyncio.sleep(_LOOK_AGAIN_S)
            else:
                return connection
