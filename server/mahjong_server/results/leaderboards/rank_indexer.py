"""Cuts long boards into counted buckets. Ranks are right without them, but slow."""

import asyncio
from collections.abc import Sequence
from itertools import pairwise

from sqlalchemy import ColumnElement, Select, delete, func, insert, select, tuple_, update

from mahjong_engine.registry import RACE_GAMES, RECORD_GAMES, SOLO_GAMES
from mahjong_server.infra.storage.database import Database
from mahjong_server.infra.storage.schema import dailies, rank_buckets
from mahjong_server.infra.storage.transaction import Transaction
from mahjong_server.results.leaderboards.positions import BOTTOM, TOP, BoardPosition
from mahjong_server.results.leaderboards.ranks import BUCKET_END
from mahjong_server.results.leaderboards.record_sources import records_sources
from mahjong_server.results.leaderboards.sources import (
    LeaderboardSource,
    daily_source,
    ratings_source,
    totals_source,
)
from mahjong_server.results.leaderboards.totals import ALL_TIME, week_of

BUCKET_SIZE = 600
"""How many entries a new bucket holds. It is cut at twice this, and merged at a quarter."""
_REST_S = 15
_POSTGRES_LOCK = 0x73747265  # The triggers take it too.


class RankIndexer:
    def __init__(self, database: Database, other_boards: Sequence[LeaderboardSource] = ()) -> None:
        self._database = database
        self._lasting = [
            *(totals_source(game, ALL_TIME) for game in SOLO_GAMES),
            *map(ratings_source, RACE_GAMES),
            *(source for game in RECORD_GAMES for source in records_sources(game, None)),
            *other_boards,
        ]

    async def rebalance_forever(self) -> None:
        days = None  # The first pass is of every day, for a database that has just been upgraded.
        while True:
            await asyncio.sleep(_REST_S)
            await self.rebalance(days)
            days = 2

    async def rebalance(self, days: int | None = None) -> None:
        """The boards that last, and those of the latest days."""
        latest = select(*dailies.c["id", "game", "day"]).order_by(dailies.c.id.desc())
        async with self._database.read() as connection:
            dealt = (await connection.execute(latest.limit(days and days * len(SOLO_GAMES)))).all()
        weeks = {(game, week_of(day)) for _, game, day in dealt}
        dated = [daily_source(each.id) for each in dealt] + [totals_source(*each) for each in weeks]
        for _, game, day in dealt:
            dated += records_sources(game, day) if game in RECORD_GAMES else []
        for source in [*self._lasting, *dated]:
            await self._even_out(source)

    async def _even_out(self, source: LeaderboardSource) -> None:
        async with self._database.read() as connection:
            cuts = select(*BUCKET_END, rank_buckets.c.size).filter_by(board=source.name)
            rows = await connection.execute(cuts.order_by(*BUCKET_END))
            sizes = {BoardPosition(*end): size for *end, size in rows}
            ends = [TOP, *sizes]
            has_long_tail = await connection.scalar(_nth(source, ends[-1], BOTTOM, 2 * BUCKET_SIZE))
        for start, end in pairwise([*ends, BOTTOM]):
            if sizes[end] >= 2 * BUCKET_SIZE if end in sizes else has_long_tail is not None:
                await self._cut_up(source, start)
        for end, size in sizes.items():
            if size < BUCKET_SIZE // 4:
                await self._merge(source, end)

    async def _cut_up(self, source: LeaderboardSource, within: BoardPosition) -> None:
        """The bucket that follows `within`. Each cut is a transaction, so writers barely wait."""
        while True:
            async with self._database.write() as connection:
                await _hold_the_counts(connection)
                start = await _end_up_to(connection, source, within)
                end = await _end_after(connection, source, within)
                if not (
                    await connection.execute(_nth(source, start, end, 2 * BUCKET_SIZE))
                ).first():
                    return
                within = BoardPosition(
                    *(await connection.execute(_nth(source, start, end, BUCKET_SIZE))).one()
                )
                cut = {"board": source.name, "size": BUCKET_SIZE, **within._asdict()}
                await connection.execute(insert(rank_buckets), cut)
                await _resize(connection, source, end, -BUCKET_SIZE)

    async def _merge(self, source: LeaderboardSource, end: BoardPosition) -> None:
        removal = delete(rank_buckets).where(_is_ending(source, end)).returning(rank_buckets.c.size)
        async with self._database.write() as connection:
            await _hold_the_counts(connection)
            size = await connection.scalar(removal) or 0
            await _resize(connection, source, await _end_after(connection, source, end), size)


async def _hold_the_counts(connection: Transaction) -> None:
    if connection.dialect.name == "postgresql":
        await connection.execute(select(func.pg_advisory_xact_lock(_POSTGRES_LOCK)))


def _nth(
    source: LeaderboardSource, start: BoardPosition, end: BoardPosition, number: int
) -> Select[int, int, int]:
    key = tuple_(*source.order)
    between = select(*source.order).where(source.on_board, key > tuple(start), key <= tuple(end))
    return between.order_by(*source.order).offset(number - 1).limit(1)


async def _end_up_to(
    connection: Transaction, source: LeaderboardSource, place: BoardPosition
) -> BoardPosition:
    query = _ends(source).where(tuple_(*BUCKET_END) <= tuple(place))
    found = (await connection.execute(query.order_by(*(c.desc() for c in BUCKET_END)))).first()
    return BoardPosition(*found) if found else TOP


async def _end_after(
    connection: Transaction, source: LeaderboardSource, place: BoardPosition
) -> BoardPosition:
    query = _ends(source).where(tuple_(*BUCKET_END) > tuple(place))
    found = (await connection.execute(query.order_by(*BUCKET_END))).first()
    return BoardPosition(*found) if found else BOTTOM


def _ends(source: LeaderboardSource) -> Select[int, int, int]:
    return select(*BUCKET_END).filter_by(board=source.name).limit(1)


async def _resize(
    connection: Transaction, source: LeaderboardSource, end: BoardPosition, change: int
) -> None:
    """The tail, which ends at the bottom, has no row and is always counted afresh."""
    resized = update(rank_buckets).where(_is_ending(source, end))
    await connection.execute(resized.values(size=rank_buckets.c.size + change))


def _is_ending(source: LeaderboardSource, end: BoardPosition) -> ColumnElement[bool]:
    return tuple_(rank_buckets.c.board, *BUCKET_END) == (source.name, *end)
