"""An empty database for each test, on SQLite and on a real Postgres."""

import asyncio
import os
import secrets
import shutil
from contextlib import contextmanager
from urllib.parse import urlsplit

import asyncpg
import pytest

from mahjong_server.infra.storage.database import Database
from mahjong_server.infra.storage.migrate import migrate
from mahjong_server.infra.storage.schema import metadata
from tests.harness.waiting import missing


async def _administer(url, command):
    connection = await asyncpg.connect(url)
    try:
        await connection.execute(command)
    finally:
        await connection.close()


@contextmanager
def new_postgres_database():
    url = os.environ.get("MAHJONG_TEST_POSTGRES_URL")
    if not url:
        missing("MAHJONG_TEST_POSTGRES_URL does not name a Postgres to test on")
    name = f"mahjong_test_{secrets.token_hex(6)}"
    asyncio.run(_administer(url, f"CREATE DATABASE {name}"))
    try:
        yield urlsplit(url)._replace(path=f"/{name}").geturl()
    finally:
        asyncio.run(_administer(url, f"DROP DATABASE {name} WITH (FORCE)"))


def in_database(url, work):
    """Run `await work(connection)` in one transaction, beside any server on that database."""

    async def run():
        database = Database(url)
        try:
            async with database.write() as connection:
                return await work(connection)
        finally:
            await database.close()

    return asyncio.run(run())


def execute(url, statement):
    def work(connection):
        result = connection.execute(statement)
        return result.all() if result.returns_rows else None

    return in_database(url, lambda transaction: transaction.run_sync(work))


@pytest.fixture(scope="session")
def _postgres():
    with new_postgres_database() as url:
        asyncio.run(migrate(url))
        yield url


@pytest.fixture
def postgres_url(_postgres):
    everything = "; ".join(f"DELETE FROM {t.name}" for t in reversed(metadata.sorted_tables))
    asyncio.run(_administer(_postgres, everything))
    return _postgres


@pytest.fixture(scope="session")
def _migrated_sqlite(tmp_path_factory):
    file = tmp_path_factory.mktemp("migrated") / "empty.db"
    asyncio.run(migrate(f"sqlite:///{file}"))
    return file


@pytest.fixture
def sqlite_url(_migrated_sqlite, tmp_path):
    return f"sqlite:///{shutil.copy(_migrated_sqlite, tmp_path / 'test.db')}"


@pytest.fixture(params=["sqlite", "postgres"])
def database_url(request):
    return request.getfixturevalue(f"{request.param}_url")
