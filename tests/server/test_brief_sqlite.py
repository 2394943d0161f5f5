import asyncio
import threading

import pytest
from sqlalchemy import insert, select

from mahjong_server.infra.storage import brief_sqlite
from mahjong_server.infra.storage.database import AlreadyWritten, Database
from mahjong_server.infra.storage.schema import invitations
from tests.harness.databases import execute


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


def test_a_commit_outlives_the_writer_that_was_cancelled_during_it(sqlite_url, monkeypatch):
    is_committing, is_let_through = threading.Event(), threading.Event()
    commit = brief_sqlite._timed_commit

    def commit_late(driver):
        is_committing.set()
        assert is_let_through.wait(30)
        return commit(driver)

    async def use(database):
        monkeypatch.setattr(brief_sqlite, "_timed_commit", commit_late)
        writing = asyncio.create_task(write(database, "first"))
        await asyncio.to_thread(is_committing.wait)
        writing.cancel()
        asyncio.get_running_loop().call_later(0.05, is_let_through.set)  # The loop must run on.
        await write(database, "second")

    assert stored_after(sqlite_url, use) == {"first", "second"}


def test_a_loop_of_writes_lets_other_work_in(sqlite_url, monkeypatch):
    monkeypatch.setattr(brief_sqlite, "_QUICK_COMMIT_S", 60)

    async def use(database):
        other_work = asyncio.create_task(asyncio.sleep(0))
        for name in "abc":
            await write(database, name)
        assert other_work.done()

    assert stored_after(sqlite_url, use) == set("abc")
