"""From a database to an archive, as one snapshot that holds up no writer."""

import sys
from datetime import UTC, datetime
from functools import partial
from pathlib import Path

from sqlalchemy import Connection, delete, func, insert, select

from mahjong_server.infra.clock import to_ms
from mahjong_server.infra.startup import StartupError
from mahjong_server.infra.storage.atomic_files import draft_of
from mahjong_server.infra.storage.database import AlreadyWritten, Database, DatabaseUnavailable
from mahjong_server.infra.storage.engines import engines_for
from mahjong_server.infra.storage.migrate import maintain, revision_of
from mahjong_server.infra.storage.schema import last_backup
from mahjong_server.ops.backups.archive import ArchiveHeader, write_archive
from mahjong_server.ops.backups.progress import with_progress
from mahjong_server.ops.backups.tables import batches_of, tables_at
from mahjong_server.ops.serving.status import VERSION

_ADVICE = "Run this with the server's own MAHJONG_DATABASE_URL and MAHJONG_DATA_DIR."


async def back_up(url: str, file: Path) -> ArchiveHeader:
    sqlite_file = engines_for(url).sqlite_file
    if sqlite_file and not sqlite_file.exists():  # Opening it would make it.
        raise StartupError(f"There is no database at {sqlite_file} to back up. {_ADVICE}")
    return await maintain(url, partial(_write_snapshot, file), writes=False)


async def record_backup(url: str, header: ArchiveHeader) -> None:
    """In the database, which is all that the server shares with wherever the backup was taken."""
    taken_at = to_ms(datetime.fromisoformat(header.created_at))
    database = Database(url)
    try:
        async with database.write() as connection:
            await connection.execute(delete(last_backup))
            await connection.execute(insert(last_backup).values(taken_at=taken_at))
    except (AlreadyWritten, DatabaseUnavailable) as error:
        print(
            f"The backup is whole, but the host's page will not know of it: {error}",
            file=sys.stderr,
        )
    finally:
        await database.close()


def _write_snapshot(file: Path, connection: Connection) -> ArchiveHeader:
    revision = revision_of(connection)
    if revision is None:
        raise StartupError(f"The database is blank, so there is nothing to back up. {_ADVICE}")
    tables = tables_at(connection, revision)
    counts = (connection.execute(select(func.count()).select_from(table)) for table in tables)
    header = ArchiveHeader(
        revision=revision,
        release=VERSION,
        created_at=f"{datetime.now(UTC):%Y-%m-%dT%H:%M:%SZ}",
        rows=sum(count.scalar_one() for count in counts),
    )
    batches = (batch for table in tables for batch in batches_of(connection, table))
    try:
        with draft_of(file) as draft:
            write_archive(draft, header, with_progress(batches, "Backing up", header.rows))
    except OSError as error:
        raise StartupError(f"Cannot write {file}: {error.strerror or error}.") from error
    return header
