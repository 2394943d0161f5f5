import asyncio
from pathlib import Path

from sqlalchemy import func, insert, select

from mahjong_server.infra.storage import checkpoints
from mahjong_server.infra.storage.database import Database
from mahjong_server.infra.storage.schema import invitations
from tests.harness.databases import execute


def count_in_the_header(file):
    with Path(f"{file}-wal").open("rb") as log:
        return log.read(16)[12:]


def test_the_log_of_a_writer_that_never_rests_keeps_starting_afresh(sqlite_url, monkeypatch):
    monkeypatch.setattr(checkpoints, "_COMMITS_BETWEEN", 5)
    rows = [{"hash": str(number), "uses_left": 1, "created_at": 0} for number in range(300)]

    async def write_all():
        database, fresh_starts = Database(sqlite_url), set()
        for row in rows:
            await database.write_briefly(lambda on, row=row: on.execute(insert(invitations), row))
            fresh_starts.add(count_in_the_header(database.sqlite_file))
        await database.close()
        return fresh_starts

    assert len(asyncio.run(write_all())) > 1
    assert execute(sqlite_url, select(func.count()).select_from(invitations)) == [(len(rows),)]
