"""SQLite connections, each used on a thread of its own, so that no SQL runs on the event loop.

A statement is one trip to the thread. With aiosqlite it is four, which a crowd cannot afford.
"""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from typing import Any

from sqlalchemy import Connection, Engine, Executable, ScalarResult

from mahjong_server.infra.storage.transaction import Outcome, Rows

_STEPS_BETWEEN_CHECKS = 500_000


class SqliteThread:
    """Calls run in the order given, so one that was cancelled cannot overlap the next."""

    def __init__(self, engine: Engine) -> None:
        self.dialect = engine.dialect
        self._engine = engine
        self._thread = ThreadPoolExecutor(1, "mahjong-sqlite")
        self._connection: Connection | None = None
        self._is_abandoned = False

    async def run_sync(self, work: Callable[[Connection], Outcome], /) -> Outcome:
        loop = asyncio.get_running_loop()
        try:
            return await loop.run_in_executor(self._thread, lambda: work(self._connected()))
        except asyncio.CancelledError:
            self._is_abandoned = True
            raise

    async def execute(self, statement: Executable, parameters: Any = None, /) -> Rows:
        def fetch_all(connection: Connection) -> Rows:
            result = connection.execute(statement, parameters)
            return result.freeze()() if result.returns_rows else result

        return await self.run_sync(fetch_all)

    async def scalar(self, statement: Executable, parameters: Any = None, /) -> Any:
        return await self.run_sync(lambda connection: connection.scalar(statement, parameters))

    async def scalars(self, statement: Executable, /) -> ScalarResult[Any]:
        return (await self.execute(statement)).scalars()

    @asynccontextmanager
    async def begin_nested(self) -> AsyncIterator[None]:
        savepoint = await self.run_sync(Connection.begin_nested)
        try:
            yield
        except Exception:
            await self.run_sync(lambda _: savepoint.rollback())
            raise
        await self.run_sync(lambda _: savepoint.commit())

    def roll_back_soon(self) -> None:
        self._thread.submit(self._roll_back)

    async def close(self) -> None:
        await asyncio.wrap_future(self._thread.submit(self._disconnect))
        self._thread.shutdown()

    def _connected(self) -> Connection:
        if self._connection is None:
            self._connection = self._engine.connect()
            driver = self._connection.connection.driver_connection
            assert isinstance(driver, sqlite3.Connection)
            driver.set_progress_handler(lambda: self._is_abandoned, _STEPS_BETWEEN_CHECKS)
        return self._connection

    def _roll_back(self) -> None:
        self._is_abandoned = False
        if self._connection:
            self._connection.rollback()

    def _disconnect(self) -> None:
        if self._connection:
            self._connection.close()


class SqlitePool:
    """Lends each transaction a thread, as SQLAlchemy's async engine lends a connection."""

    def __init__(self, engine: Engine, size: int, patience_s: float, *, commits: bool) -> None:
        self.dialect = engine.dialect
        self._patience_s = patience_s
        self._commits = commits
        self._threads = [SqliteThread(engine) for _ in range(size)]
        self._idle = list(self._threads)
        self._turns = asyncio.Semaphore(size)

    @asynccontextmanager
    async def begin(self) -> AsyncIterator[SqliteThread]:
        async with asyncio.timeout(self._patience_s):
            await self._turns.acquire()
        thread = self._idle.pop()
        try:
            yield thread
            if self._commits:
                await thread.run_sync(Connection.commit)
        finally:
            thread.roll_back_soon()  # It ends whatever was not committed.
            self._idle.append(thread)
            self._turns.release()

    async def dispose(self) -> None:
        for thread in self._threads:
            await thread.close()
