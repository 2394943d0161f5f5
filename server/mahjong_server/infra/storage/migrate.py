"""Bringing a database up to this release's schema, and other work that may take its time."""

import logging
import re
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from importlib.resources import files
from pathlib import Path
from typing import TypeVar

from filelock import FileLock
from sqlalchemy import Connection, func, inspect, select, text
from sqlalchemy.exc import DBAPIError

from mahjong_server.infra.startup import StartupError, require_writable
from mahjong_server.infra.storage.engines import driver_failures, engines_for
from mahjong_server.infra.storage.sqlite_copy import copy_before_migration

_SCRIPTS = str(files("mahjong_migrations"))
VERSION_TABLE = "alembic_version"
_POSTGRES_LOCK = 0x6D61686A  # Any number will do, if every process uses the same one.
_FAILURES: tuple[type[Exception], ...] = (DBAPIError, OSError, OverflowError, ValueError)
# As Postgres and PgBouncer put it.
_REFUSED_OPTION = re.compile("unrecognized configuration parameter|unsupported startup parameter")

_log = logging.getLogger(__name__)
T = TypeVar("T")


async def migrate(url: str) -> None:
    """Safe when several processes start together: one migrates while the others wait."""
    await maintain(url, _copy_and_upgrade, writes=True)


async def maintain(url: str, work: Callable[[Connection], T], *, writes: bool) -> T:
    """Do `work` in one transaction with no time limit. Those that write take turns."""
    reader, writer, sqlite_file = engines_for(url, patient=True)
    engine, is_open = writer if writes else reader, False
    failures = _FAILURES + driver_failures(engine)
    try:
        with _file_lock(sqlite_file) if writes else nullcontext():
            async with engine.begin() as connection:
                is_open = True
                if sqlite_file is None:
                    await connection.execute(text("SET LOCAL statement_timeout = 0"))
                    if writes:
                        await connection.execute(select(func.pg_advisory_xact_lock(_POSTGRES_LOCK)))
                return await connection.run_sync(work)
    except failures as error:
        place = sqlite_file or "its Postgres server"
        cause = str(getattr(error, "orig", error)) or "it did not answer in time"
        if is_open:
            raise StartupError(f"The database at {place} failed: {cause}.") from error
        advice = "Check MAHJONG_DATABASE_URL, and that the database is running."
        if _REFUSED_OPTION.search(cause):
            advice = "Remove that option from MAHJONG_DATABASE_URL."
        raise StartupError(f"Cannot open the database at {place}: {cause}. {advice}") from error
    finally:
        await engine.dispose()


def known_revisions() -> list[str]:
    """The newest first. A script's name begins with its revision."""
    scripts = Path(_SCRIPTS, "versions").glob("*.py")
    return sorted((script.stem.partition("_")[0] for script in scripts), reverse=True)


def revision_of(connection: Connection) -> str | None:
    """`None` for a blank database. One from a newer release is refused."""
    if not inspect(connection).has_table(VERSION_TABLE):
        return None
    revision: str | None = connection.exec_driver_sql(f"SELECT * FROM {VERSION_TABLE}").scalar()
    if revision is not None and revision not in known_revisions():
        raise StartupError(
            f"The database is from a newer release (schema {revision}), and was left untouched. "
            "Upgrade Mahjong Race."
        )
    return revision


def upgrade(connection: Connection, revision: str = "head") -> None:
    from alembic import command, config  # It is slow to load, and few starts need it.

    settings = config.Config(attributes={"connection": connection})
    settings.set_main_option("script_location", _SCRIPTS.replace("%", "%%"))
    command.upgrade(settings, revision)


def _copy_and_upgrade(connection: Connection) -> None:
    revision = revision_of(connection)
    if revision == known_revisions()[0]:
        return
    if connection.dialect.name == "sqlite" and revision:
        copy = copy_before_migration(Path(str(connection.engine.url.database)), revision)
        _log.warning("Migrating the database. A copy of it as it was is at %s", copy)
    upgrade(connection)


def _file_lock(sqlite_file: Path | None) -> AbstractContextManager[object]:
    # SQLite's own lock is not enough: switching a new file to WAL fails without waiting for it.
    if sqlite_file is None:
        return nullcontext()
    require_writable(sqlite_file)
    return FileLock(f"{sqlite_file}.lock")
