"""The part of a connection that a brief transaction has too."""

from collections.abc import Awaitable, Callable
from typing import Any, Protocol, TypeAlias, TypeVar

from sqlalchemy import CursorResult, Executable

Outcome = TypeVar("Outcome")


class Queries(Protocol):
    async def execute(
        self, statement: Executable, parameters: Any = ..., /
    ) -> CursorResult[Any]: ...

    async def exec_driver_sql(self, sql: str, parameters: Any = ..., /) -> CursorResult[Any]: ...


Work: TypeAlias = Callable[[Queries], Awaitable[Outcome]]
