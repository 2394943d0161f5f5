"""The part of a connection that a brief transaction has too."""

import sqlite3
from collections.abc import Awaitable, Callable
from typing import Any, Protocol, TypeAlias, TypeVar

from sqlalchemy import Connection, Executable, Result

Outcome = TypeVar("Outcome")
Rows: TypeAlias = Result[*tuple[Any, ...]]


class Queries(Protocol):
    async def execute(self, statement: Executable, parameters: Any = ..., /) -> Rows: ...


Work: TypeAlias = Callable[[Queries], Awaitable[Outcome]]


class OnTheLoop:
    """A SQLite connection whose statements run at once, in the caller's thread."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        driver = connection.connection.driver_connection
        assert isinstance(driver, sqlite3.Connection)
        self.driver = driver

    async def execute(self, statement: Executable, parameters: Any = None) -> Rows:
        result = self._connection.execute(statement, parameters)
        # Read to the end, since an open cursor would hold its snapshot past the transaction.
        return result.freeze()() if result.returns_rows else result

    def close(self) -> None:
        self._connection.close()
        self._connection.engine.dispose()
