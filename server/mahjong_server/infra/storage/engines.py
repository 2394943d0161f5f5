"""From a URL as hosts hand it out to engines set up for that database."""

import re
import sqlite3
import time
from pathlib import Path
from typing import Any, NamedTuple

from pydantic_core import from_json
from sqlalchemy import URL, Connection, Engine, NullPool, create_engine, event
from sqlalchemy.exc import InvalidatePoolError
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine
from sqlalchemy.pool import ConnectionPoolEntry

from mahjong_server.infra.startup import StartupError
from mahjong_server.infra.storage.postgres_urls import read_postgres_url
from mahjong_server.infra.storage.sqlite_threads import SqlitePool

_SQLITE_PATIENCE_S = 30
_SQLITE_READERS = 8
_OLDEST_SQLITE = (3, 35)  # The first with RETURNING.
_PING_AFTER_S = 0.25
_PING_TIMEOUT_S = 2
_POOL_TIMEOUT_S = 10
_COMMAND_TIMEOUT_S = 15
# Pydantic's JSON reader shares short strings, so that every open run does not keep its own tiles.
_OPTIONS: dict[str, Any] = {"hide_parameters": True, "json_deserializer": from_json}

_PRAGMAS = (
    "journal_mode=WAL",
    "synchronous=FULL",
    "fullfsync=ON",  # Without it, macOS leaves a commit in the drive's cache.
    "foreign_keys=ON",
    "journal_size_limit=67108864",  # The log grows during a backup, and would never shrink.
)

_LIMIT_STATEMENTS = """SELECT set_config('statement_timeout', '{ms}', {is_local})
    WHERE current_setting('statement_timeout') = '0'"""
# Behind a pooler, the next transaction may be in a session that never prepared the statement.
_UNNAMED_STATEMENTS = {
    "statement_cache_size": 0,
    "prepared_statement_cache_size": 0,
    "prepared_statement_name_func": lambda: "",
}

_SQLITE = re.compile(r"sqlite(?:\+\w+)?:///(.+)", re.IGNORECASE)
_POSTGRES = re.compile(r"postgres(?:ql)?(?:\+\w+)?://(.*)", re.IGNORECASE)


class DatabaseEngines(NamedTuple):
    reader: AsyncEngine | SqlitePool
    writer: AsyncEngine | SqlitePool
    sqlite_file: Path | None = None


def engines_for(url: str, *, patient: bool = False) -> DatabaseEngines:
    """Only `patient` engines let a statement take as long as it needs."""
    if found := _POSTGRES.fullmatch(url):
        return _postgres(found[1], None if patient else _COMMAND_TIMEOUT_S)
    if (found := _SQLITE.fullmatch(url)) and found[1] != ":memory:":
        if sqlite3.sqlite_version_info < _OLDEST_SQLITE:
            raise StartupError(
                f"This Python has SQLite {sqlite3.sqlite_version}, and Mahjong Race needs 3.35 or "
                "newer. Use a newer Python build, or Postgres."
            )
        file = Path(found[1]).expanduser().absolute()
        reading = _sqlite(file, "BEGIN")
        event.listen(reading, "connect", _shrink_cache)
        reader = SqlitePool(reading, _SQLITE_READERS, _POOL_TIMEOUT_S, commits=False)
        # SQLite has one writer at a time. Queueing here, this process's own writers never spin.
        writer = SqlitePool(_sqlite(file, "BEGIN IMMEDIATE"), 1, _SQLITE_PATIENCE_S, commits=True)
        return DatabaseEngines(reader, writer, file)
    raise StartupError(
        "MAHJONG_DATABASE_URL must look like sqlite:///path/to/file.db "
        "or postgres://user:password@host/database."
    )


def driver_failures(engine: AsyncEngine | SqlitePool) -> tuple[type[Exception], ...]:
    """What the driver can raise without SQLAlchemy wrapping it, as when it connects."""
    if engine.dialect.name == "sqlite":
        return ()
    from asyncpg import InterfaceError, PostgresError  # A private server never loads it.

    return PostgresError, InterfaceError


def _postgres(address: str, command_timeout: float | None) -> DatabaseEngines:
    arguments, is_pooled = read_postgres_url(address)
    arguments |= {"command_timeout": command_timeout} | (_UNNAMED_STATEMENTS if is_pooled else {})
    engine = create_async_engine(
        "postgresql+asyncpg://",
        connect_args=arguments,
        pool_size=10,
        max_overflow=0,
        pool_timeout=_POOL_TIMEOUT_S,
        **_OPTIONS,
    )
    _replace_dropped_connections(engine.sync_engine)
    if command_timeout:
        _limit_statements(engine.sync_engine, command_timeout, is_pooled)

    # A polite goodbye would wait for the very server that has stopped answering.
    @event.listens_for(engine.sync_engine, "invalidate")
    def hang_up(connection: Any, *_: object) -> None:
        connection.driver_connection.terminate()

    return DatabaseEngines(engine.execution_options(isolation_level="REPEATABLE READ"), engine)


def _limit_statements(engine: Engine, timeout_s: float, is_pooled: bool) -> None:
    """The driver's timeout only hangs up, which a statement that waits for a lock would miss."""
    limit = _LIMIT_STATEMENTS.format(ms=round(timeout_s * 1000), is_local=is_pooled)

    def for_transaction(connection: Connection) -> None:
        connection.exec_driver_sql(limit)

    def for_session(connection: Any, _: object) -> None:
        connection.run_async(lambda driver: driver.execute(limit))

    if is_pooled:
        event.listen(engine, "begin", for_transaction)
    else:
        event.listen(engine, "connect", for_session)


def _replace_dropped_connections(engine: Engine) -> None:
    """Unlike `pool_pre_ping`, this costs a busy connection nothing and drops a silent one."""

    @event.listens_for(engine, "checkin")
    def note_the_time(_: object, entry: ConnectionPoolEntry) -> None:
        entry.info["idle_since"] = time.monotonic()

    @event.listens_for(engine, "checkout")
    def check(connection: Any, entry: ConnectionPoolEntry, _: object) -> None:
        now = time.monotonic()
        is_idle = now - entry.info.get("idle_since", now) > _PING_AFTER_S
        if is_idle or connection.driver_connection.is_closed():
            try:
                connection.run_async(
                    lambda driver: driver.execute("SELECT", timeout=_PING_TIMEOUT_S)
                )
            except Exception as error:  # Whatever it was, the others have probably gone too.
                raise InvalidatePoolError from error


def _sqlite(file: Path, begin: str) -> Engine:
    engine = create_engine(
        URL.create("sqlite", database=str(file)),
        connect_args={"timeout": _SQLITE_PATIENCE_S, "isolation_level": None},
        poolclass=NullPool,
        **_OPTIONS,
    )
    event.listen(engine, "connect", _set_pragmas)

    # Left to itself the driver begins late, and a reader that then writes fails without waiting.
    @event.listens_for(engine, "begin")
    def begin_now(connection: Connection) -> None:
        connection.exec_driver_sql(begin)

    return engine


def _set_pragmas(connection: Any, _: object) -> None:
    cursor = connection.cursor()
    for pragma in _PRAGMAS:
        cursor.execute(f"PRAGMA {pragma}")
    cursor.close()


def _shrink_cache(connection: Any, _: object) -> None:
    """Every commit empties each reader's cache, so the usual 2 MiB only holds memory."""
    connection.execute("PRAGMA cache_size=-256").close()
