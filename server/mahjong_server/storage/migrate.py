"""Bringing a database up to this release's schema."""

from contextlib import AbstractContextManager, nullcontext
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from filelock import FileLock
from sqlalchemy import Connection, func, select

from mahjong_server.startup import StartupError, require_writable
from mahjong_server.storage.database import Database, DatabaseUnavailable

_POSTGRES_LOCK = 0x6D61686A  # Any number will do, if every process uses the same one.


async def migrate(url: str) -> None:
    """Safe when several processes start together: one migrates while the others wait."""
    database = Database(url)
    place = database.sqlite_file or "its Postgres server"
    try:
        with _file_lock(database.sqlite_file):
            async with database.write() as connection:
                await connection.run_sync(_upgrade)
    except (DatabaseUnavailable, OSError, ValueError) as error:
        advice = "Check MAHJONG_DATABASE_URL, and that the database is running."
        raise StartupError(f"Cannot open the database at {place}: {error}. {advice}") from error
    finally:
        await database.close()


def _file_lock(sqlite_file: Path | None) -> AbstractContextManager[object]:
    # SQLite's own lock is not enough: switching a new file to WAL fails without waiting for it.
    if sqlite_file is None:
        return nullcontext()
    require_writable(sqlite_file)
    return FileLock(f"{sqlite_file}.lock")


def _upgrade(connection: Connection) -> None:
    if connection.dialect.name == "postgresql":
        connection.execute(select(func.pg_advisory_xact_lock(_POSTGRES_LOCK)))
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", "mahjong_migrations:.")
    known = {script.revision for script in ScriptDirectory.from_config(config).walk_revisions()}
    current = MigrationContext.configure(connection).get_current_revision()
    if current is not None and current not in known:
        raise StartupError(
            f"The database is from a newer release (schema {current}), and was left untouched. "
            "Upgrade Mahjong Race."
        )
    command.upgrade(config, "head")
