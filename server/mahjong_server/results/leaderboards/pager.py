"""Paging through any board. It goes by key, never by offset, so a page costs the same anywhere."""

from collections.abc import Sequence
from functools import cached_property, partial
from typing import Any, TypeAlias

from sqlalchemy import ColumnElement, Row, Select, Tuple, case, func, select, tuple_

from mahjong_protocol.leaderboards import Page, RankedRow
from mahjong_protocol.problems import Code
from mahjong_server.infra.problems import Problem
from mahjong_server.infra.storage.schema import players
from mahjong_server.infra.storage.transaction import Transaction
from mahjong_server.players.names import find_player
from mahjong_server.results.leaderboards.positions import BoardPosition
from mahjong_server.results.leaderboards.ranks import count_above, ranks_of
from mahjong_server.results.leaderboards.sources import LeaderboardSource

Rows: TypeAlias = list[Row[Any]]

_FIRST_STEPS = 3_000


class LeaderboardPager:
    def __init__(
        self,
        connection: Transaction,
        source: LeaderboardSource,
        only: Sequence[ColumnElement[bool]] = (),
        are_few: bool = True,
    ) -> None:
        """`only` narrows the rows shown to some `players`. They keep their true ranks.

        A few are looked up one by one. Many are usually met sooner by walking down the board.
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
        return await self._nearest(place, limit, upward=False)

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
        # Postgres would guess that `== 1` holds for few rows, and start from the board after all.
        unindexed = case((self._source.on_board, 1), else_=0) != 0
        chosen = self._only if self._are_few else [players.c.id.in_(self._chosen)]
        return self._source.rows.where(self._source.by_player(), unindexed, *chosen)

    @cached_property
    def _chosen(self) -> Select[Any]:
        return select(players.c.id).where(*self._only).correlate(None)

    async def _above(self, place: BoardPosition, limit: int) -> Rows:
        return (await self._nearest(place, limit, upward=True))[::-1]

    async def _nearest(self, place: BoardPosition | None, limit: int, upward: bool) -> Rows:
        source, key = self._source, self._key
        order = [column.desc() if upward else column.asc() for column in source.order]
        past = [key < tuple(place) if upward else key > tuple(place)] if place else []
        walk = source.rows.where(source.on_board, *past, *self._only).order_by(*order).limit(limit)

        async def walk_at_most(steps: int) -> Rows | None:
            ahead = select(*source.order).where(source.on_board, *past).order_by(*order)
            if not (edge := await self._fetch(ahead.offset(steps).limit(1))):
                return await self._fetch(walk)
            end = tuple(edge[0])
            rows = await self._fetch(walk.where(key > end if upward else key < end))
            return rows if len(rows) == limit else None

        if not self._only:
            return await self._fetch(walk)
        if not self._are_few:
            # They may all be far away, so walk no longer than looking each one up would take.
            if (rows := await walk_at_most(_FIRST_STEPS)) is not None:
                return rows
            count = await self._connection.scalar(
                self._chosen.with_only_columns(func.count(players.c.id))
            )
            if count > _FIRST_STEPS and (rows := await walk_at_most(count)) is not None:
                return rows
        return await self._fetch(self._by_player.where(*past).order_by(*order).limit(limit))

    async def _fetch(self, query: Select[Any]) -> Rows:
        return list(await self._connection.execute(query))

    async def _ranks(self, rows: Rows) -> Sequence[int]:
        if not rows:
            return []
        if self._only:
            places = [self.place_of(row) for row in rows]
            return await self._connection.run_sync(partial(ranks_of, self._source, places))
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
