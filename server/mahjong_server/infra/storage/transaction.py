"""What a transaction offers, on either database."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractAsyncContextManager
from typing import Any, NamedTuple, Protocol, TypeAlias, TypeVar

from sqlalchemy import Connection, Dialect, Executable, Result, ScalarResult

Outcome = TypeVar("Outcome")
Item = TypeVar("Item")
Rows: TypeAlias = Result[*tuple[Any, ...]]
_IDS_PER_QUERY = 1_000


class Transaction(Protocol):
    """The part of SQLAlchemy's `AsyncConnection` that the server uses."""

    @property
    def dialect(self) -> Dialect: ...

    async def execute(self, statement: Executable, parameters: Any = ..., /) -> Rows: ...

    async def scalar(self, statement: Executable, parameters: Any = ..., /) -> Any: ...

    async def scalars(self, statement: Executable, /) -> ScalarResult[Any]: ...

    async def run_sync(self, work: Callable[[Connection], Outcome], /) -> Outcome: ...

    def begin_nested(self) -> AbstractAsyncContextManager[object]: ...


class RowWrite(NamedTuple):
    """One row's values, for a statement that many rows share."""

    statement: Executable
    values: Mapping[str, object]


def write_rows(connection: Connection, rows: Iterable[RowWrite]) -> None:
    """Runs each statement once, for all of its rows, in the order of first use."""
    by_statement: defaultdict[Executable, list[Mapping[str, object]]] = defaultdict(list)
    for statement, values in rows:
        by_statement[statement].append(values)
    for statement, all_values in by_statement.items():
        connection.execute(statement, all_values)


def in_batches(items: Sequence[Item]) -> Iterator[Sequence[Item]]:
    """Both databases limit how many values one `IN` may hold."""
    return (items[start : start + _IDS_PER_QUERY] for start in range(0, len(items), _IDS_PER_QUERY))
