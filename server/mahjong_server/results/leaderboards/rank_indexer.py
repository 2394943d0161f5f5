"""Cutting boards into stretches as they grow. Ranks are right without it, but slow."""

import asyncio
from collections.abc import Sequence
from itertools import pairwise

from sqlalchemy import ColumnElement, Select, delete, func, insert, select, tuple_, update

from mahjong_engine.registry import RACE_GAMES, SOLO_GAMES
from mahjong_server.infra.storage.database import Database
from mahjong_server.infra.storage.queries import Queries
from mahjong_server.infra.storage.schema import dailies, stretches
from mahjong_server.results.leaderboards.places import BOTTOM, TOP, Place
from mahjong_server.results.leaderboards.ranks import STRETCH_END
from mahjong_server.results.leaderboards.sources import (
    Source,
    daily_source,
    ratings_source,
    totals_source,
)
from mahjong_server.results.leaderboards.totals import ALL_TIME, week_of

STRETCH = 600
"""How many entries a new stretch holds. It is cut at twice this, and merged at a quarter."""
_REST_S = 15
_POSTGRES_LOCK = 0x73747265  # The triggers take it too.


class RankIndexer:
    def __init__(self, database: Database, other_boards: Sequence[Source] = ()) -> None:
        self._database = database
        self._lasting = [
            *(totals_source(game, ALL_TIME) for game in SOLO_GAMES),
            *map(ratings_source, RACE_GAMES),
            *other_boards,
        ]

    async def survey_forever(self) -> None:
        days = None  # The first survey is of every day, for a database that has just been upgraded.
        while True:
            await asyncio.sleep(_REST_S)
            await self.survey(days)
            days = 2

    async def survey(self, days: int | None = None) -> None:
        """The boards that last, and those of the latest days."""
        latest = select(*dailies.c["id", "game", "day"]).order_by(dailies.c.id.desc())
        async with self._database.read() as connection:
            dealt = (await connection.execute(latest.limit(days and days * len(SOLO_GAMES)))).all()
        weeks = {(game, week_of(day)) for _, game, day in dealt}
        dated = [daily_source(each.id) for each in dealt] + [totals_source(*each) for each in weeks]
        for source in [*self._lasting, *dated]:
            await self._even_out(source)

    async def _even_out(self, source: Source) -> None:
        async with self._database.read() as connection:
            cuts = select(*STRETCH_END, stretches.c.size).filter_by(board=source.name)
            rows = await connection.execute(cuts.order_by(*STRETCH_END))
            sizes = {Place(*end): size for *end, size in rows}
            ends = [TOP, *sizes]
            has_long_tail = await connection.scalar(_nth(source, ends[-1], BOTTOM, 2 * STRETCH))
        for start, end in pairwise([*ends, BOTTOM]):
            if sizes[end] >= 2 * STRETCH if end in sizes else has_long_tail is not None:
                await self._cut_up(source, start)
        for end, size in sizes.items():
            if size < STRETCH // 4:
                await self._merge(source, end)

    async def _cut_up(self, source: Source, within: Place) -> None:
        """The stretch that follows `within`. Each cut is a transaction, so writers barely wait."""
        while True:
            async with self._database.write() as connection:
                await _hold_the_counts(connection)
                start = await _end_up_to(connection, source, within)
                end = await _end_after(connection, source, within)
                if not (await connection.execute(_nth(source, start, end, 2 * STRETCH))).first():
                    return
                within = Place(*(await connection.execute(_nth(source, start, end, STRETCH))).one())
                cut = {"board": source.name, "size": STRETCH, **within._asdict()}
                await connection.execute(insert(stretches), cut)
                await _resize(connection, source, end, -STRETCH)

    async def _merge(self, source: Source, end: Place) -> None:
        removal = delete(stretches).where(_is_ending(source, end)).returning(stretches.c.size)
        async with self._database.write() as connection:
            await _hold_the_counts(connection)
            size = await connection.scalar(removal) or 0
            await _resize(connection, source, await _end_after(connection, source, end), size)


async def _hold_the_counts(connection: Queries) -> None:
    if connection.dialect.name == "postgresql":
        await connection.execute(select(func.pg_advisory_xact_lock(_POSTGRES_LOCK)))


def _nth(source: Source, start: Place, end: Place, number: int) -> Select[int, int, int]:
    key = tuple_(*source.order)
    between = select(*source.order).where(source.on_board, key > tuple(start), key <= tuple(end))
    return between.order_by(*source.order).offset(number - 1).limit(1)


async def _end_up_to(connection: Queries, source: Source, place: Place) -> Place:
    query = _ends(source).where(tuple_(*STRETCH_END) <= tuple(place))
    found = (await connection.execute(query.order_by(*(c.desc() for c in STRETCH_END)))).first()
    return Place(*found) if found else TOP


async def _end_after(connection: Queries, source: Source, place: Place) -> Place:
    query = _ends(source).where(tuple_(*STRETCH_END) > tuple(place))
    found = (await connection.execute(query.order_by(*STRETCH_END))).first()
    return Place(*found) if found else BOTTOM


def _ends(source: Source) -> Select[int, int, int]:
    return select(*STRETCH_END).filter_by(board=source.name).limit(1)


async def _resize(connection: Queries, source: Source, end: Place, change: int) -> None:
    """The tail, which ends at the bottom, has no row and is always counted afresh."""
    resized = update(stretches).where(_is_ending(source, end))
    await connection.execute(resized.values(size=stretches.c.size + change))


def _is_ending(source: Source, end: Place) -> ColumnElement[bool]:
    return tuple_(stretches.c.board, *STRETCH_END) == (source.name, *end)
