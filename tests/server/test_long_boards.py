"""Boards that have been cut into buckets, here of four entries, agree with a full sort."""

import asyncio
import random
from datetime import date
from functools import partial

import pytest
from sqlalchemy import delete, insert, select, update

from mahjong_server.infra.storage import schema
from mahjong_server.infra.storage.database import Database
from mahjong_server.ops.backups.backup import back_up
from mahjong_server.ops.backups.restore import restore
from mahjong_server.results.hands.standings import standings_source
from mahjong_server.results.leaderboards import rank_indexer as rank_indexer
from mahjong_server.results.leaderboards.positions import BoardPosition
from mahjong_server.results.leaderboards.ranks import count_above, ranks_of
from mahjong_server.results.leaderboards.record_sources import records_source
from mahjong_server.results.leaderboards.sources import daily_source, ratings_source, totals_source

PLAYERS = range(1, 41)
SOURCES = {
    "daily": daily_source(1),
    "weekly": totals_source("match", "2026-03-02"),
    "ratings": ratings_source("match"),
    "records": records_source("sprint", "average", None),
    "tables": standings_source("fujian"),
}
BLANK = {int: 0, float: 0.0, str: "", bool: False, date: date(2026, 3, 2)}


@pytest.fixture(autouse=True)
def _short_stretches(monkeypatch):
    monkeypatch.setattr(rank_indexer, "BUCKET_SIZE", 4)


def row_of(table, **given):
    needed = (column for column in table.c if not column.nullable and column.name not in given)
    return {
        c.name: {} if str(c.type) == "JSON" else BLANK[c.type.python_type] for c in needed
    } | given


class Churn:
    def __init__(self, url, source):
        self.database, self.source = Database(url), source
        self.table, self.chance = source.order[0].table, random.Random(7)
        self.rank_indexer = rank_indexer.RankIndexer(self.database, [SOURCES["tables"]])

    async def begin(self):
        tables = {
            schema.dailies: [{"id": 1, "game": "match"}],
            schema.players: [{"id": n, "name_key": str(n)} for n in PLAYERS],
            schema.instances: [{"id": n} for n in PLAYERS],
            schema.runs: [{"id": n, "public_id": str(n), "player_id": n} for n in PLAYERS],
        }
        async with self.database.write() as connection:
            for table, rows in tables.items():
                await connection.execute(insert(table), [row_of(table, **row) for row in rows])
        for player in PLAYERS:
            await self.change(player)

    async def change(self, player):
        """Put a player on the board, move them, unlist them or take them off it."""
        score, time, who = (column.name for column in self.source.order)
        values = {score: self.chance.randrange(-3, 3) * 10**12, time: self.chance.randrange(3)}
        values |= {column.name: value for column, value in self.source.which.items()}
        own = self.table.c[who] == player
        async with self.database.write() as connection:
            if not (await connection.execute(select(self.table).where(own))).first():
                ids = {name: player for name in (who, "run_id") if name in self.table.c}
                await connection.execute(insert(self.table), row_of(self.table, **values, **ids))
            elif self.chance.random() < 0.3:
                await connection.execute(delete(self.table).where(own))
            else:
                for name, unlisted in {"status": "void", "listed": False}.items():
                    if name in values and self.chance.random() < 0.3:
                        values[name] = unlisted
                await connection.execute(update(self.table).where(own).values(values))

    async def check(self):
        """Returns the sizes of the buckets."""
        async with self.database.read() as connection:
            rows = await connection.execute(select(*self.source.order).where(self.source.on_board))
            places = sorted(BoardPosition(*row) for row in rows)
            counted = [await count_above(connection, self.source, place) for place in places]
            assert counted == list(range(len(places)))
            some = await connection.run_sync(partial(ranks_of, self.source, places[1::3]))
            assert some == list(range(2, len(places) + 1, 3))
            assert await count_above(connection, self.source) == len(places)
            return list(await connection.scalars(select(schema.rank_buckets.c.size)))


@pytest.mark.parametrize("board", SOURCES)
def test_ranks_stay_true_while_entries_come_move_and_go_beside_a_survey(database_url, board):
    async def churn():
        board_of = Churn(database_url, SOURCES[board])
        await board_of.begin()
        await board_of.rank_indexer.rebalance()
        assert await board_of.check() == [4] * 9
        for _ in range(3):
            changes = map(board_of.change, board_of.chance.sample(PLAYERS, 20))
            await asyncio.gather(board_of.rank_indexer.rebalance(), *changes)
            await board_of.check()
        await board_of.rank_indexer.rebalance()
        assert min(await board_of.check()) > 0
        await board_of.database.close()

    asyncio.run(churn())


def test_a_restored_board_is_not_counted_twice(database_url, tmp_path):
    async def round_trip():
        board_of = Churn(database_url, SOURCES["weekly"])
        await board_of.begin()
        await board_of.rank_indexer.rebalance()
        await board_of.database.close()
        await back_up(database_url, tmp_path / "backup.gz")
        await restore(database_url, tmp_path / "backup.gz", overwrite=True)
        restored = Churn(database_url, SOURCES["weekly"])
        assert await restored.check() == [4] * 9
        await restored.database.close()

    asyncio.run(round_trip())
