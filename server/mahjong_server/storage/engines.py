"""From a URL as hosts hand it out to engines set up for that database."""

import re
from pathlib import Path
from typing import Any, NamedTuple

from sqlalchemy import URL, Connection, event
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

from mahjong_server.startup import StartupError

_SQLITE = re.compile(r"sqlite(?:\+\w+)?:///(.+)", re.IGNORECASE)
_POSTGRES = re.compile(r"postgres(?:ql)?(?:\+\w+)?://(.*)", re.IGNORECASE)


class Engines(NamedTuple):
    reader: AsyncEngine
    writer: AsyncEngine
    sqlite_file: Path | None = None


def engines_for(url: str) -> Engines:
    if found := _POSTGRES.fullmatch(url):
        return _postgres(f"postgresql://{found[1]}")
    if (found := _SQLITE.fullmatch(url)) and found[1] != ":memory:":
        file = Path(found[1]).expanduser().absolute()
        # SQLite has one writer at a time. With a pool of one, writers queue here and never spin.
        return Engines(_sqlite(file, "BEGIN", 4), _sqlite(file, "BEGIN IMMEDIATE", 1), file)
    raise StartupError(
        "MAHJONG_DATABASE_URL must look like sqlite:///path/to/file.db "
        "or postgres://user:password@host/database."
    )


def _postgres(dsn: str) -> Engines:
    # asyncpg reads the URL itself, since it knows libpq's options, such as sslmode.
    engine = create_async_engine(
        "postgresql+asyncpg://",
        connect_args={"dsn": dsn, "timeout": 10},
        pool_size=10,
        max_overflow=0,
        hide_parameters=True,
    )
    return Engines(engine.execution_options(isolation_level="REPEATABLE READ"), engine)


def _sqlite(file: Path, begin: str, connections: int) -> AsyncEngine:
    engine = create_async_engine(
        URL.create("sqlite+aiosqlite", database=str(file)),
        connect_args={"timeout": 30, "isolation_level": None},
        pool_size=connections,
        max_overflow=0,
        hide_parameters=True,
    )

    @event.listens_for(engine.sync_engine, "connect")
    def configure(connection: Any, _: object) -> None:
        cursor = connection.cursor()
        for pragma in ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON"):
            cursor.execute(f"PRAGMA {pragma}")
        cursor.close()

    # Left to itself the driver begins late, and a reader that then writes fails without waiting.
    @event.listens_for(engine.sync_engine, "begin")
    def begin_now(connection: Connection) -> None:
        connection.exec_driver_sql(begin)

    return engine
