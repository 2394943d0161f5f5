"""From an archive to a database, in one transaction."""

from functools import partial
from pathlib import Path

from sqlalchemy import Connection, Table, delete, exists, func, select
from tqdm import tqdm

from mahjong_server.infra.startup import StartupError
from mahjong_server.infra.storage.migrate import (
    VERSION_TABLE,
    known_revisions,
    maintain,
    revision_of,
    upgrade,
)
from mahjong_server.infra.storage.schema import announcer
from mahjong_server.ops.backups.archive import (
    ArchiveHeader,
    BadArchive,
    checked_lines,
    read_batches,
    read_header,
)
from mahjong_server.ops.backups.progress import with_progress
from mahjong_server.ops.backups.running_servers import require_none_running
from mahjong_server.ops.backups.tables import BATCH_ROWS, store, tables_at

# A server or its nightly backup fills these as soon as it starts.
_FILLED_UNASKED = ("dailies", "prepared_deals", "processes", "outages", "announcer", "last_backup")


async def restore(url: str, file: Path, *, overwrite: bool = False) -> ArchiveHeader:
    try:
        header = _check(file)
        await require_none_running(url)
        await maintain(url, partial(_replace_everything, file, header, overwrite), writes=True)
    except BadArchive as error:
        raise StartupError(f"Cannot restore {file}. {error} Nothing was changed.") from error
    return header


def _check(file: Path) -> ArchiveHeader:
    """Reads the whole archive for faults, before the database is opened."""
    header = read_header(file)
    if header.revision not in known_revisions():
        raise BadArchive(
            f"It is from a newer release (schema {header.revision}). Upgrade Mahjong Race."
        )
    rows = (line for line in checked_lines(file) if line.startswith(b"["))
    bar = tqdm(rows, "Checking", header.rows, unit=" rows", unit_scale=True, disable=None)
    if sum(1 for _ in bar) != header.rows:
        raise BadArchive("It does not hold as many rows as it says. Use another copy.")
    return header


def _replace_everything(
    file: Path, header: ArchiveHeader, overwrite: bool, connection: Connection
) -> None:
    _clear(connection, overwrite)
    upgrade(connection, header.revision)
    is_postgres = connection.dialect.name == "postgresql"
    if is_postgres:  # Or the boards' triggers would all run at the end.
        connection.exec_driver_sql("SET CONSTRAINTS ALL IMMEDIATE")
    tables = {table.name: table for table in tables_at(connection, header.revision)}
    for table in reversed(tables.values()):
        connection.execute(delete(table))  # The archive has any rows that a migration adds.
    for batch in with_progress(read_batches(file, BATCH_ROWS), "Restoring", header.rows):
        name = batch.heading.table
        if name not in tables or set(batch.heading.columns) != set(tables[name].columns.keys()):
            raise BadArchive(f'Its table "{name}" does not fit schema {header.revision}.')
        store(connection, tables[name], batch)
    if is_postgres:
        for table in tables.values():
            _resume_numbering(connection, table)
            # Told that a table is empty, Postgres keeps plans that read all of it as it fills.
            if _has_rows(connection, table):
                connection.exec_driver_sql(f'ANALYZE "{table.name}"')
    upgrade(connection)
    # The archive cannot know what was announced after it was made, so announcing begins afresh.
    connection.execute(delete(announcer))


def _clear(connection: Connection, overwrite: bool) -> None:
    revision = revision_of(connection)
    if revision is None:
        return
    tables = tables_at(connection, revision)
    holding_data = (
        _has_rows(connection, table) for table in tables if table.name not in _FILLED_UNASKED
    )
    if not overwrite and any(holding_data):
        raise StartupError(
            "The database already holds data, and was left untouched. "
            "Back it up, then add --overwrite to replace all of it."
        )
    for table in reversed(tables):
        table.drop(connection)
    connection.exec_driver_sql(f"DROP TABLE {VERSION_TABLE}")


def _has_rows(connection: Connection, table: Table) -> bool:
    return bool(connection.scalar(select(exists().select_from(table))))


def _resume_numbering(connection: Connection, table: Table) -> None:
    """Rows that bring their own keys do not move a Postgres sequence on."""
    if (key := table.autoincrement_column) is not None:
        sequence = func.pg_get_serial_sequence(table.name, key.name)
        connection.execute(select(func.setval(sequence, func.max(key))))
