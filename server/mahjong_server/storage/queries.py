"""The part of a connection that a brief transaction has too."""

from collections.abc import Awaitable, Callable
from typing import Any, Protocol, TypeAlias, TypeVar

from sqlalchemy import CursorResult, Executable

Outcome = TypeVar("Outcome")
Rows: TypeAlias = CursorResult[*tuple[Any, ...]]


class Queries(Protocol):
    async def execute(self, statement: Executable, parameters: Any = ..., /) -> Rows: ...

    async def exec_driver_sql(self, sql: str, parameters: Any = ..., /) -> Rows: ...


Work: TypeAlias = Callable[[Queries], Awaitable[Outcome]]
