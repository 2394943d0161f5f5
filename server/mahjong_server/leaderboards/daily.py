"""A day's board. It is paged by key, never by offset, so that a page costs the same anywhere."""

import struct
from base64 import urlsafe_b64decode, urlsafe_b64encode
from typing import Any, NamedTuple, Self

from sqlalchemy import ColumnElement, Row, func, select, tuple_
from sqlalchemy.ext.asyncio import AsyncConnection

from mahjong_protocol.leaderboards import Entry, Leaderboard
from mahjong_protocol.names import name_key
from mahjong_protocol.problems import Code
from mahjong_server.problems import Problem
from mahjong_server.storage.schema import players, results, runs

_ORDER = (results.c.sort_key, results.c.finished_at, results.c.id)
_PLACE = tuple_(*_ORDER)
_ENTRIES = select(results, runs.c.public_id, players.c.name).select_from(
    results.join(runs).join(players)
)
_CURSOR = struct.Struct(">qqq")


class Place(NamedTuple):
    """Where a result sorts. The earlier finish wins a tie, and no two places are equal."""

    sort_key: int
    finished_at: int
    result_id: int

    @classmethod
    def of(cls, result: Row[Any]) -> Self:
        return cls(result.sort_key, result.finished_at, result.id)

    @classmethod
    def from_cursor(cls, cursor: str) -> Self:
        try:
            return cls(*_CURSOR.unpack(urlsafe_b64decode(cursor)))
        except (ValueError, struct.error):
            raise Problem(Code.INVALID_REQUEST, "That cursor is not from this board.") from None

    def cursor(self) -> str:
        return urlsafe_b64encode(_CURSOR.pack(*self)).decode()


class DailyBoard:
    def __init__(self, connection: AsyncConnection, daily_id: int) -> None:
        self._connection = connection
        self._daily_id = daily_id
        self._on_board = (results.c.daily_id == daily_id) & (results.c.status == "ranked")

    async def rank_of(self, place: Place) -> int:
        return 1 + await self._count(_ahead_of(place))

    async def top(self, limit: int) -> Leaderboard:
        return await self._page(await self._downwards(limit))

    async def after(self, place: Place, limit: int) -> Leaderboard:
        return await self._page(await self._downwards(limit, _behind(place)))

    async def before(self, place: Place, limit: int) -> Leaderboard:
        above = await self._upwards(limit, place)
        return await (self._page(above) if len(above) == limit else self.top(limit))

    async def around(self, name: str, limit: int) -> Leaderboard:
        """A full page, with the player as near its middle as the board's ends allow."""
        own = await self._entry_of(name)
        above = await self._upwards(limit - 1, Place.of(own))
        below = await self._downwards(limit - 1, _behind(Place.of(own)))
        shown_above = min(len(above), max((limit - 1) // 2, limit - 1 - len(below)))
        return await self._page([*above[len(above) - shown_above :], own, *below][:limit])

    async def _entry_of(self, name: str) -> Row[Any]:
        query = _ENTRIES.where(
            players.c.name_key == name_key(name),
            runs.c.daily_id == self._daily_id,
            runs.c.ranked,
            results.c.status == "ranked",
        )
        entry = (await self._connection.execute(query)).first()
        if entry is None:
            raise Problem(Code.NOT_ON_BOARD, "That player is not on this day's board.")
        return entry

    async def _downwards(self, limit: int, *where: ColumnElement[bool]) -> list[Row[Any]]:
        query = _ENTRIES.where(self._on_board, *where).order_by(*_ORDER).limit(limit)
        return list(await self._connection.execute(query))

    async def _upwards(self, limit: int, place: Place) -> list[Row[Any]]:
        query = _ENTRIES.where(self._on_board, _ahead_of(place)).limit(limit)
        nearest_first = query.order_by(*(column.desc() for column in _ORDER))
        return list(await self._connection.execute(nearest_first))[::-1]

    async def _count(self, *where: ColumnElement[bool]) -> int:
        query = select(func.count()).select_from(results).where(self._on_board, *where)
        return (await self._connection.execute(query)).scalar_one()

    async def _page(self, rows: list[Row[Any]]) -> Leaderboard:
        total = await self._count()
        if not rows:
            return Leaderboard(total=total, entries=[], next=None, previous=None)
        first_rank = await self.rank_of(Place.of(rows[0]))
        return Leaderboard(
            total=total,
            entries=[_entry(rank, row) for rank, row in enumerate(rows, first_rank)],
            next=Place.of(rows[-1]).cursor() if first_rank + len(rows) <= total else None,
            previous=Place.of(rows[0]).cursor() if first_rank > 1 else None,
        )


def _ahead_of(place: Place) -> ColumnElement[bool]:
    return _PLACE < tuple(place)  # noqa: SIM300


def _behind(place: Place) -> ColumnElement[bool]:
    return _PLACE > tuple(place)  # noqa: SIM300


def _entry(rank: int, row: Row[Any]) -> Entry:
    return Entry(
        rank=rank,
        name=row.name,
        score=row.score,
        run_id=row.public_id,
        ended=row.ended,
        elapsed_ms=row.elapsed_ms,
        **row.details,
    )
