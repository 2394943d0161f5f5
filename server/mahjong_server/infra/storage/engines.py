"""From a URL as hosts hand it out to engines set up for that database."""

import re
import sqlite3
import ssl
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import parse_qsl, urlencode

from pydantic_core import from_json
from sqlalchemy import URL, Connection, Engine, NullPool, create_engine, event
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

from mahjong_server.infra.startup import StartupError
from mahjong_server.infra.storage.sqlite_threads import SqlitePool

APPLICATION_NAME = "mahjong-server"
_SQLITE_PATIENCE_S = 30
_SQLITE_READERS = 8
_OLDEST_SQLITE = (3, 35)  # The first with RETURNING.
_CONNECT_TIMEOUT_S = 10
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

_LIMIT_STATEMENTS = """SELECT set_config('statement_timeout', $1, false)
    WHERE current_setting('statement_timeout') = '0'"""

_SQLITE = re.compile(r"sqlite(?:\+\w+)?:///(.+)", re.IGNORECASE)
_POSTGRES = re.compile(r"postgres(?:ql)?(?:\+\w+)?://(.*)", re.IGNORECASE)
_HOST = r"(?:\[[\w:.%]+\]|[\w.%-]*)(?::\d{1,5})?"
_POSTGRES_PARTS = re.compile(
    rf"(?:(?P<login>[^/?#\[\]]*)@)?(?P<place>{_HOST}(?:,{_HOST})*(?:/[^?#@]*)?)"
    r"(?:\?(?P<options>(?:[\w.]+=[^&#]*(?:&|$))*))?"
)
# libpq keeps these to itself. asyncpg would pass them on to Postgres, which would refuse them.
_IGNORED_OPTIONS = re.compile(
    r"fallback_application_name|gssdelegation|gssencmode|keepalives\w*|load_balance_hosts"
    r"|sslcertmode|sslcompression|sslsni|supa|tcp_user_timeout"
)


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
        reader = SqlitePool(_sqlite(file, "BEGIN"), _SQLITE_READERS, _POOL_TIMEOUT_S, commits=False)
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
    engine = create_async_engine(
        "postgresql+asyncpg://",
        connect_args=_asyncpg_arguments(address) | {"command_timeout": command_timeout},
        pool_size=10,
        max_overflow=0,
        pool_timeout=_POOL_TIMEOUT_S,
        **_OPTIONS,
    )

    # The driver's timeout only hangs up, and a statement that waits for a lock would not notice.
    @event.listens_for(engine.sync_engine, "connect")
    def limit_statements(connection: Any, _: object) -> None:
        if command_timeout:
            limit = f"{command_timeout * 1000:.0f}"
            connection.run_async(lambda driver: driver.execute(_LIMIT_STATEMENTS, limit))

    # A polite goodbye would wait for the very server that has stopped answering.
    @event.listens_for(engine.sync_engine, "invalidate")
    def hang_up(connection: Any, *_: object) -> None:
        connection.driver_connection.terminate()

    return DatabaseEngines(engine.execution_options(isolation_level="REPEATABLE READ"), engine)


def _asyncpg_arguments(address: str) -> dict[str, Any]:
    # Checked here, since asyncpg's complaint about a bad URL may quote a piece of the password.
    parts = _POSTGRES_PARTS.fullmatch(address)
    if parts is None:
        raise StartupError(
            "MAHJONG_DATABASE_URL must look like postgres://user:password@host:5432/database. "
            "In a password, write / as %2F, ? as %3F, # as %23, [ as %5B and ] as %5D."
        )
    given = parse_qsl(parts["options"] or "")
    options = {name: value for name, value in given if not _IGNORED_OPTIONS.fullmatch(name)}
    options.setdefault("application_name", APPLICATION_NAME)
    timeout = options.pop("connect_timeout", "0")
    if not timeout.isdecimal():
        raise StartupError("In MAHJONG_DATABASE_URL, connect_timeout must be whole seconds.")
    arguments: dict[str, Any] = {"timeout": int(timeout) or _CONNECT_TIMEOUT_S}
    # asyncpg cannot bind the channel, but it can insist on the TLS that binding implies.
    if options.pop("channel_binding", None) == "require":
        options.setdefault("sslmode", "require")
    if tls := options.pop("ssl", None):
        options.setdefault("sslmode", {"true": "require", "false": "disable"}.get(tls, tls))
    if options.get("sslrootcert") == "system":
        arguments["ssl"] = ssl.create_default_context()
    login = f"{parts['login'].replace('@', '%40')}@" if parts["login"] else ""
    return arguments | {"dsn": f"postgresql://{login}{parts['place']}?{urlencode(options)}"}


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
