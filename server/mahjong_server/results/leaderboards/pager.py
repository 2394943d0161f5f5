"""Paging through any board. It goes by key, never by offset, so a page costs the same anywhere."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any, TypeAlias

from sqlalchemy import ColumnElement, Row, Select, Tuple, case, tuple_

from mahjong_protocol.leaderboards import Page, RankedRow
from mahjong_protocol.problems import Code
from mahjong_server.infra.problems import Problem
from mahjong_server.infra.storage.schema import players
from mahjong_server.infra.storage.transaction import Transaction
from mahjong_server.players.names import find_player
from mahjong_server.results.leaderboards.positions import BoardPosition
from mahjong_server.results.leaderboards.ranks import count_above
from mahjong_server.results.leaderboards.sources import LeaderboardSource

Rows: TypeAlias = list[Row[Any]]


class LeaderboardPager:
    def __init__(
        self,
        connection: Transaction,
        source: LeaderboardSource,
        only: Sequence[ColumnElement[bool]] = (),
        are_few: bool = True,
    ) -> None:
        """`only` narrows the rows shown to some `players`. They keep their true ranks.

        A few are looked up one by one. Many are met sooner by walking down the board.
        """
        self._connection = connection
        self._source = source
        self._only = only
        self._are_few = are_few

    async def rank_of(self, row: Row[Any]) -> int:
        return 1 + await count_above(self._connection, self._source, self.place_of(row))

    def place_of(self, row: Row[Any]) -> BoardPosition:
        return BoardPosition(*(getattr(row, column.name) for column in self._source.order))

    async def after(self, place: BoardPosition | None, limit: int) -> Page[RankedRow]:
        """`None` is the top."""
        rows = await self.below(place, limit + 1)
        return await self._page(rows[:limit], place is not None, len(rows) > limit)

    async def before(self, place: BoardPosition, limit: int) -> Page[RankedRow]:
        rows = await self._above(place, limit + 1)
        if len(rows) <= limit:
            return await self.after(None, limit)
        return await self._page(rows[1:], has_previous=True, has_next=True)

    async def around(self, name: str, limit: int) -> Page[RankedRow]:
        """A full page, with the player as near its middle as the board's ends allow."""
        player = await find_player(self._connection, name)
        own = await self._fetch(self._by_player.where(players.c.id == player.id)) if player else []
        if not own:
            raise Problem(Code.NOT_ON_BOARD, "That player is not on this board.")
        above = await self._above(self.place_of(own[0]), limit)
        rows = [*above, *own, *await self.below(self.place_of(own[0]), limit)]
        start = max(0, min(len(above) - (limit - 1) // 2, len(rows) - limit))
        return await self._page(rows[start : start + limit], start > 0, start + limit < len(rows))

    async def below(self, place: BoardPosition | None, limit: int) -> Rows:
        query = self._rows.where(self._key > tuple(place)) if place else self._rows
        return await self._fetch(query.order_by(*self._source.order).limit(limit))

    async def total(self) -> int:
        return await count_above(self._connection, self._source)

    def entry(self, row: Row[Any], rank: int, total: int) -> RankedRow:
        percentile = 100 * max(0, total - rank) // (total - 1) if total > 1 else 100
        return self._source.entry(row, rank, percentile)

    @cached_property
    def _key(self) -> Tuple:
        return tuple_(*self._source.order)

    @cached_property
    def _by_player(self) -> Select[Any]:
        # Wrapped so that no index can serve it, which makes the database start from the players.
        unindexed = case((self._source.on_board, 1), else_=0) == 1
        return self._source.rows.where(self._source.by_player(), unindexed, *self._only)

    @cached_property
    def _rows(self) -> Select[Any]:
        if self._only and self._are_few:
            return self._by_player
        return self._source.rows.where(self._source.on_board, *self._only)

    async def _above(self, place: BoardPosition, limit: int) -> Rows:
        query = self._rows.where(self._key < tuple(place)).limit(limit)
        return (await self._fetch(query.order_by(*(c.desc() for c in self._source.order))))[::-1]

    async def _fetch(self, query: Select[Any]) -> Rows:
        return list(await self._connection.execute(query))

    async def _ranks(self, rows: Rows) -> Sequence[int]:
        if self._only or not rows:
            return [await self.rank_of(row) for row in rows]
        first = await self.rank_of(rows[0])
        return range(first, first + len(rows))

    async def _page(self, rows: Rows, has_previous: bool, has_next: bool) -> Page[RankedRow]:
        total = await self.total()
        ranked = zip(rows, await self._ranks(rows), strict=True)
        return Page(
            total=total,
            entries=[self.entry(row, rank, total) for row, rank in ranked],
            next=self.place_of(rows[-1]).cursor() if rows and has_next else None,
            previous=self.place_of(rows[0]).cursor() if rows and has_previous else None,
        )
