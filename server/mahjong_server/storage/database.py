"""Transactions, and the two ways in which they fail."""

from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager

from asyncpg import InterfaceError, PostgresError
from sqlalchemy import exc
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine

from mahjong_server.storage.engines import engines_for


class AlreadyWritten(Exception):
    """A constraint refused the write: someone else got there first. Nothing was stored."""


class DatabaseUnavailable(Exception):
    """The database failed or did not answer. A write may have been stored, or not."""


class Database:
    def __init__(self, url: str) -> None:
        self._reader, self._writer, self.sqlite_file = engines_for(url)

    def read(self) -> AbstractAsyncContextManager[AsyncConnection]:
        """A transaction whose queries all see one moment."""
        return _transaction(self._reader)

    def write(self) -> AbstractAsyncContextManager[AsyncConnection]:
        """A transaction that is on disk when the block ends."""
        return _transaction(self._writer)

    async def close(self) -> None:
        await self._reader.dispose()
        await self._writer.dispose()


@asynccontextmanager
async def _transaction(engine: AsyncEngine) -> AsyncIterator[AsyncConnection]:
    try:
        async with engine.begin() as connection:
            yield connection
    except exc.IntegrityError as error:
        raise AlreadyWritten from error
    except exc.DBAPIError as error:
        raise DatabaseUnavailable(str(error.orig)) from error
    except (exc.TimeoutError, OSError, PostgresError, InterfaceError) as error:
        raise DatabaseUnavailable(str(error) or "it did not answer in time") from error
