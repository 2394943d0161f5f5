"""What a transaction offers, whether its statements run on the event loop or off it."""

import sqlite3
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator, Sequence
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from typing import Any, Protocol, TypeAlias, TypeVar

from sqlalchemy import Connection, Dialect, Executable, Result, ScalarResult

Outcome = TypeVar("Outcome")
Item = TypeVar("Item")
Rows: TypeAlias = Result[*tuple[Any, ...]]
_IDS_PER_QUERY = 1_000


class Queries(Protocol):
    @property
    def dialect(self) -> Dialect: ...

    async def execute(self, statement: Executable, parameters: Any = ..., /) -> Rows: ...

    async def scalar(self, statement: Executable, /) -> Any: ...

    async def scalars(self, statement: Executable, /) -> ScalarResult[Any]: ...

    def begin_nested(self) -> AbstractAsyncContextManager[object]: ...


Work: TypeAlias = Callable[[Queries], Awaitable[Outcome]]


def in_batches(items: Sequence[Item]) -> Iterator[Sequence[Item]]:
    """Both databases limit how many values one `IN` may hold."""
    return (items[start : start + _IDS_PER_QUERY] for start in range(0, len(items), _IDS_PER_QUERY))


class OnTheLoop:
    """A SQLite connection whose statements run at once, in the caller's thread."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        driver = connection.connection.driver_connection
        assert isinstance(driver, sqlite3.Connection)
        self.driver = driver
        self.dialect = connection.dialect

    async def execute(self, statement: Executable, parameters: Any = None) -> Rows:
        result = self._connection.execute(statement, parameters)
        # Read to the end, since an open cursor would hold its snapshot past the transaction.
        return result.freeze()() if result.returns_rows else result

    async def scalar(self, statement: Executable) -> Any:
        return (await self.execute(statement)).scalar()

    async def scalars(self, statement: Executable) -> ScalarResult[Any]:
        return (await self.execute(statement)).scalars()

    @asynccontextmanager
    async def begin_nested(self) -> AsyncIterator[None]:
        with self._connection.begin_nested():
            yield

    def close(self) -> None:
        self._connection.close()
        self._connection.engine.dispose()
