"""A revision's tables as a database holds them, and their values in a form that suits both."""

from collections.abc import Iterator, Sequence
from datetime import date
from functools import cache
from typing import Any

from sqlalchemy import (
    JSON,
    Column,
    Connection,
    Date,
    MetaData,
    NullPool,
    Table,
    Text,
    cast,
    column,
    create_engine,
    insert,
    inspect,
    select,
    table,
)

from mahjong_server.infra.storage.migrate import VERSION_TABLE, upgrade
from mahjong_server.infra.storage.schema import rank_buckets
from mahjong_server.ops.backups.archive import RowBatch, TableHeading

BATCH_ROWS = 2_000


def tables_at(connection: Connection, revision: str) -> list[Table]:
    """Each after those that it refers to. Another program's tables in the database are left out."""
    reflected = MetaData()
    reflected.reflect(connection, only=lambda name, _: name in _names_at(revision))
    # Triggers would add each restored entry to a bucket that had counted it already.
    return sorted(reflected.sorted_tables, key=lambda each: each.name == rank_buckets.name)


def batches_of(connection: Connection, source: Table) -> Iterator[RowBatch]:
    heading = TableHeading(table=source.name, columns=source.columns.keys())
    yield RowBatch(heading, [])  # So that an empty table is listed too.
    # JSON travels as its text, which keeps its null apart from SQL's.
    values = [cast(c, Text) if isinstance(c.type, JSON) else c for c in source.columns]
    query = select(*values).order_by(*source.primary_key).execution_options(yield_per=BATCH_ROWS)
    dates = _date_positions(list(source.columns))
    with connection.execute(query) as result:
        for found in result.partitions():
            rows = [list(row) for row in found]
            for row in rows:
                for position in dates:
                    row[position] = row[position] and row[position].isoformat()
            yield RowBatch(heading, rows)


def store(connection: Connection, target: Table, batch: RowBatch) -> None:
    names = batch.heading.columns
    columns = [target.columns[name] for name in names]
    rows = [dict(zip(names, row, strict=True)) for row in batch.rows]
    for name in (names[position] for position in _date_positions(columns)):
        for row in rows:
            row[name] = row[name] and date.fromisoformat(row[name])
    # With no type, JSON text is stored as it is, and not encoded a second time.
    typed = (column(c.name, None if isinstance(c.type, JSON) else c.type) for c in columns)
    if rows:
        connection.execute(insert(table(target.name, *typed)), rows)


@cache
def _names_at(revision: str) -> set[str]:
    with create_engine("sqlite://", poolclass=NullPool).begin() as scratch:
        upgrade(scratch, revision)
        return set(inspect(scratch).get_table_names()) - {VERSION_TABLE}


def _date_positions(columns: Sequence[Column[Any]]) -> list[int]:
    return [position for position, c in enumerate(columns) if isinstance(c.type, Date)]
