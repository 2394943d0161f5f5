"""Transactions, and the two ways in which they fail."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager, nullcontext

from sqlalchemy import exc
from sqlalchemy.ext.asyncio import AsyncConnection

from mahjong_server.infra.storage.brief_sqlite import BriefSqlite
from mahjong_server.infra.storage.engines import driver_failures, engines_for
from mahjong_server.infra.storage.queries import Queries

_OUTAGES: tuple[type[Exception], ...] = (exc.TimeoutError, OSError, sqlite3.Error)


class AlreadyWritten(Exception):
    """A constraint refused the write: someone else got there first. Nothing was stored."""


class DatabaseUnavailable(Exception):
    """The database failed or did not answer. A write may have been stored, or not."""


class Database:
    def __init__(self, url: str) -> None:
        self._reader, self._writer, self.sqlite_file = engines_for(url)
        self._translating = _Translating(_OUTAGES + driver_failures(self._writer))
        # SQLite has one writer at a time. Queueing here, this process's own writers never spin.
        self._turn_to_write = asyncio.Lock()
        self._brief = self.sqlite_file and BriefSqlite(self.sqlite_file, self._turn_to_write)

    @asynccontextmanager
    async def read(self) -> AsyncIterator[AsyncConnection]:
        """A transaction whose queries all see one moment."""
        with self._translating:
            async with self._reader.begin() as connection:
                yield connection

    @asynccontextmanager
    async def write(self) -> AsyncIterator[Queries]:
        """A transaction of a few statements, which is on disk when the block ends."""
        with self._translating:
            async with self._brief.alone() if self._brief else self._writer.begin() as connection:
                yield connection

    @asynccontextmanager
    async def write_at_length(self) -> AsyncIterator[AsyncConnection]:
        """A `write` whose statements may be slow, and so are kept off the event loop."""
        turn = self._turn_to_write if self.sqlite_file else nullcontext()
        with self._translating:
            async with turn, self._writer.begin() as connection:
                yield connection

    def read_briefly(self) -> AbstractAsyncContextManager[Queries]:
        """A cheaper `read`, for a block that awaits only its queries and reads few rows."""
        return _BriefRead(self._brief, self._translating) if self._brief else self.read()

    async def close(self) -> None:
        if self._brief:
            await self._brief.close()
        await self._reader.dispose()
        await self._writer.dispose()


class _Translating:
    """Turns each driver's failures into the two above."""

    def __init__(self, outages: tuple[type[Exception], ...]) -> None:
        self._outages = outages

    def __enter__(self) -> None:
        pass

    def __exit__(self, _: object, error: BaseException | None, __: object) -> None:
        if error is None:
            return
        if isinstance(error, exc.IntegrityError | sqlite3.IntegrityError):
            raise AlreadyWritten from error
        if isinstance(error, exc.DBAPIError):
            raise DatabaseUnavailable(str(error.orig)) from error
        if isinstance(error, self._outages):
            raise DatabaseUnavailable(str(error) or "it did not answer in time") from error


class _BriefRead:
    """Written out, since a generator would cost more than the query that it wraps."""

    def __init__(self, brief: BriefSqlite, translating: _Translating) -> None:
        self._brief = brief
        self._translating = translating

    async def __aenter__(self) -> Queries:
        with self._translating:
            self._connection = self._brief.reader()
            self._connection.driver.execute("BEGIN")
        return self._connection

    async def __aexit__(self, _: object, error: BaseException | None, __: object) -> None:
        self._connection.driver.rollback()
        self._translating.__exit__(_, error, __)
