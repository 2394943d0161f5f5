"""Statements that every run needs.

SQLAlchemy takes several times as long to run a small statement as SQLite does. So in a brief
transaction on SQLite it only compiles these, once, and they go straight to the driver.
"""

from collections import namedtuple
from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeAlias

from pydantic_core import from_json, to_json
from sqlalchemy import Insert, Select, TextClause, Update
from sqlalchemy.dialects import sqlite
from sqlalchemy.sql.compiler import SQLCompiler

from mahjong_server.infra.storage.queries import OnTheLoop, Queries

Statement: TypeAlias = Select[*tuple[Any, ...]] | Insert | Update | TextClause
Values: TypeAlias = Mapping[str, object]
_Conversions: TypeAlias = Sequence[tuple[int, Callable[[Any], Any]]]

_SQLITE = sqlite.dialect(
    json_deserializer=from_json, json_serializer=lambda value: to_json(value).decode()
)


class Prepared:
    """It must be given the same names each time, and can have no expanding `IN`."""

    def __init__(self, statement: Statement) -> None:
        self._statement = statement
        self._compiled: _Compiled | None = None

    async def run(self, connection: Queries, /, **values: object) -> Sequence[Any]:
        """The rows, if it has any. Their columns can be read by name."""
        if isinstance(connection, OnTheLoop):
            compiled = self._for_sqlite(values)
            found = connection.driver.execute(compiled.sql, compiled.arguments(values))
            return [compiled.row(columns) for columns in found]
        result = await connection.execute(self._statement, values)
        return result.all() if getattr(self._statement, "exported_columns", ()) else ()

    def _for_sqlite(self, values: Values) -> "_Compiled":
        if self._compiled is None:
            self._compiled = _Compiled(self._statement, list(values))
        return self._compiled


class _Compiled:
    def __init__(self, statement: Statement, given: list[str]) -> None:
        compiled = statement.compile(dialect=_SQLITE, column_keys=given)
        assert isinstance(compiled, SQLCompiler)
        self.sql, self._names = compiled.string, compiled.positiontup or []
        self._constants = {name: bind.effective_value for name, bind in compiled.binds.items()}
        self._to_driver: _Conversions = [
            (index, convert)
            for index, name in enumerate(self._names)
            if (convert := compiled.binds[name].type.dialect_impl(_SQLITE).bind_processor(_SQLITE))
        ]
        columns = getattr(statement, "exported_columns", ())
        self._from_driver: _Conversions = [
            (index, convert)
            for index, column in enumerate(columns)
            if (convert := column.type.dialect_impl(_SQLITE).result_processor(_SQLITE, None))
        ]
        names = [column.key or "" for column in columns]
        self._row_type: Any = namedtuple("Row", names, rename=True)  # type: ignore[misc]

    def arguments(self, values: Values) -> list[Any]:
        known = {**self._constants, **values}
        return _converted([known[name] for name in self._names], self._to_driver)

    def row(self, columns: Sequence[Any]) -> Any:
        return self._row_type._make(_converted(list(columns), self._from_driver))


def _converted(values: list[Any], conversions: _Conversions) -> list[Any]:
    for index, convert in conversions:
        values[index] = convert(values[index])
    return values
