"""Empty databases to measure on. Postgres is one, if MAHJONG_TEST_POSTGRES_URL names a server."""

import asyncio
import os
import secrets
import tempfile
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from urllib.parse import urlsplit

import asyncpg

NewDatabase = Callable[[], AbstractContextManager[str]]


@contextmanager
def new_sqlite() -> Iterator[str]:
    with tempfile.TemporaryDirectory() as folder:
        yield f"sqlite:///{folder}/bench.db"


@contextmanager
def new_postgres() -> Iterator[str]:
    url, name = os.environ["MAHJONG_TEST_POSTGRES_URL"], f"mahjong_bench_{secrets.token_hex(4)}"

    async def tell(command: str) -> None:
        connection = await asyncpg.connect(url)
        await connection.execute(command)
        await connection.close()

    asyncio.run(tell(f"CREATE DATABASE {name}"))
    try:
        yield urlsplit(url)._replace(path=f"/{name}").geturl()
    finally:
        asyncio.run(tell(f"DROP DATABASE {name} WITH (FORCE)"))


def available_databases() -> dict[str, NewDatabase]:
    if os.environ.get("MAHJONG_TEST_POSTGRES_URL"):
        return {"SQLite": new_sqlite, "Postgres": new_postgres}
    print("Postgres is left out: MAHJONG_TEST_POSTGRES_URL does not name one.")
    return {"SQLite": new_sqlite}
