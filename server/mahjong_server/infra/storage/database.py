"""Transactions, and the two ways in which they fail."""

import asyncio
import sqlite3
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager

from sqlalchemy import exc

from mahjong_server.infra.storage.engines import driver_failures, engines_for
from mahjong_server.infra.storage.transaction import Outcome, Transaction
from mahjong_server.infra.turns import let_others_run

_OUTAGES: tuple[type[Exception], ...] = (exc.TimeoutError, OSError, sqlite3.Error)
_RETRY_PAUSE_S = 0.5
_RETRY_FOR_S = 1_800


class AlreadyWritten(Exception):
    """A constraint refused the write: someone else got there first. Nothing was stored."""


class DatabaseUnavailable(Exception):
    """The database failed or did not answer. A write may have been stored, or not."""


async def retry_while_unavailable(attempt: Callable[[], Awaitable[Outcome]]) -> Outcome:
    """For storing a move that has been stamped. It keeps that stamp even if its socket goes."""
    give_up_at = time.monotonic() + _RETRY_FOR_S
    while True:
        try:
            return await attempt()
        except DatabaseUnavailable:
            if time.monotonic() > give_up_at:
                raise
        await asyncio.sleep(_RETRY_PAUSE_S)


class Database:
    def __init__(self, url: str) -> None:
        self._reader, self._writer, self.sqlite_file = engines_for(url)
        self._outages = _OUTAGES + driver_failures(self._writer)

    @asynccontextmanager
    async def read(self) -> AsyncIterator[Transaction]:
        """A transaction whose queries all see one moment."""
        with self._translating_failures():
            async with self._reader.begin() as connection:
                yield connection
        await let_others_run()  # What was read is usually worked on next.

    @asynccontextmanager
    async def write(self) -> AsyncIterator[Transaction]:
        """A transaction that is on disk when the block ends."""
        with self._translating_failures():
            async with self._writer.begin() as connection:
                yield connection

    async def close(self) -> None:
        await self._reader.dispose()
        await self._writer.dispose()

    @contextmanager
    def _translating_failures(self) -> Iterator[None]:
        try:
            yield
        except exc.IntegrityError as error:
            raise AlreadyWritten from error
        except exc.DBAPIError as error:
            raise DatabaseUnavailable(str(error.orig)) from error
        except self._outages as error:
            raise DatabaseUnavailable(str(error) or "it did not answer in time") from error
