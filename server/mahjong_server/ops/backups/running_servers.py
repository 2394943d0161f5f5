"""Refuses a restore while a server runs, since a server caches rows such as today's deal."""

import asyncio
import sqlite3
import time
from contextlib import closing
from pathlib import Path

from sqlalchemy import Connection, text

from mahjong_server.infra.startup import StartupError
from mahjong_server.infra.storage.engines import engines_for
from mahjong_server.infra.storage.migrate import maintain

_TIME_TO_LEAVE_S = 0.5  # A server that has just stopped is listed for a moment longer.
_OTHERS_LIKE_US = text(
    "SELECT count(*) FROM pg_stat_activity WHERE datname = current_database() "
    "AND application_name = current_setting('application_name') AND pid <> pg_backend_pid()"
)


async def require_none_running(url: str) -> None:
    if sqlite_file := engines_for(url).sqlite_file:
        is_in_use = await asyncio.to_thread(_is_open_elsewhere, sqlite_file)
    else:
        is_in_use = await maintain(url, _has_other_clients, writes=False)
    if is_in_use:
        raise StartupError(
            "The database is in use, and was left untouched. Stop the server, then restore."
        )


def _is_open_elsewhere(file: Path) -> bool:
    if not file.exists():
        return False
    try:
        with closing(sqlite3.connect(file, timeout=_TIME_TO_LEAVE_S)) as connection:
            connection.executescript("PRAGMA locking_mode=EXCLUSIVE; BEGIN EXCLUSIVE; ROLLBACK")
    except sqlite3.Error as error:
        # Any other fault is reported when the restore opens the file.
        return error.sqlite_errorcode == sqlite3.SQLITE_BUSY
    return False


def _has_other_clients(connection: Connection) -> bool:
    if connection.scalar(_OTHERS_LIKE_US):
        time.sleep(_TIME_TO_LEAVE_S)
        connection.exec_driver_sql("SELECT pg_stat_clear_snapshot()")
    return bool(connection.scalar(_OTHERS_LIKE_US))
