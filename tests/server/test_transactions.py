import asyncio

import pytest
from sqlalchemy import insert, select

from mahjong_server.infra.storage.database import AlreadyWritten, Database
from mahjong_server.infra.storage.schema import invitations
from tests.harness.databases import execute

pytestmark = pytest.mark.both_databases


def invitation(name):
    return insert(invitations).values(hash=name, uses_left=1, created_at=0)


def stored_after(url, use):
    async def run():
        database = Database(url)
        try:
            await use(database)
        finally:
            await database.close()

    asyncio.run(run())
    return {name for (name,) in execute(url, select(invitations.c.hash))}


async def write(database, *names):
    async with database.write() as connection:
        for name in names:
            await connection.execute(invitation(name))


def test_a_write_that_fails_leaves_nothing(database_url):
    async def use(database):
        with pytest.raises(AlreadyWritten):
            await write(database, "lost", "twice", "twice")
        await write(database, "kept")

    assert stored_after(database_url, use) == {"kept"}


def test_a_write_that_is_cancelled_leaves_nothing(database_url):
    async def use(database):
        async def dawdle():
            async with database.write() as connection:
                await connection.execute(invitation("lost"))
                asyncio.current_task().cancel()
                await asyncio.sleep(60)

        await asyncio.wait([asyncio.create_task(dawdle())])
        await write(database, "kept")

    assert stored_after(database_url, use) == {"kept"}
