"""Running a host's action from the shell, straight on the database."""

import getpass
import os
import sys
from collections.abc import Awaitable, Callable

from mahjong_server.infra.clock import system_clock
from mahjong_server.infra.problems import Problem
from mahjong_server.infra.settings import read_settings
from mahjong_server.infra.startup import StartupError
from mahjong_server.infra.storage.database import AlreadyWritten, Database, DatabaseUnavailable
from mahjong_server.infra.storage.migrate import migrate
from mahjong_server.ops.admin.questions import Question
from mahjong_server.players.hosts import Host


async def act(action: Callable[[Host], Awaitable[str]]) -> str:
    url = read_settings().database
    database = Database(url)
    if database.sqlite_file and not database.sqlite_file.exists():
        raise StartupError(
            f"There is no database at {database.sqlite_file}. Use the server's own "
            "MAHJONG_DATABASE_URL or MAHJONG_DATA_DIR, or start the server first."
        )
    try:
        await migrate(url)
        return await action(Host(database, system_clock, shell_user=_user()))
    except Problem as problem:
        raise StartupError(problem.detail) from None
    except AlreadyWritten:
        raise StartupError("The server changed the same rows just then. Run this again.") from None
    except DatabaseUnavailable as error:
        raise StartupError(f"The database failed: {error}. Run this again.") from error
    finally:
        await database.close()


def ask(question: Question, name: str) -> None:
    """Only a person at a terminal is asked, so that a script is never left waiting."""
    if not sys.stdin.isatty():
        return
    asked = question.asked.format(name=name)
    print(f"{asked} {question.consequence} [y/N] ", end="", file=sys.stderr, flush=True)
    if sys.stdin.readline().strip().lower() not in ("y", "yes"):
        raise StartupError("Nothing was changed.")


def _user() -> str:
    try:
        return os.environ.get("SUDO_USER") or getpass.getuser()
    except (KeyError, OSError):  # A container may run as a number with no name.
        return "unknown"
