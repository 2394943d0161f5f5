"""Counting the entries above a place: the sizes of whole buckets, then the few that remain."""

from functools import cache
from typing import Any

from sqlalchemy import BigInteger, Column, Select, bindparam, func, select, tuple_

from mahjong_server.infra.storage.schema import rank_buckets
from mahjong_server.infra.storage.transaction import Transaction
from mahjong_server.results.leaderboards.positions import BOTTOM, TOP, BoardPosition
from mahjong_server.results.leaderboards.sources import LeaderboardSource, Order

BUCKET_END = tuple(rank_buckets.c[name] for name in BoardPosition._fields)


async def count_above(
    connection: Transaction, source: LeaderboardSource, place: BoardPosition = BOTTOM
) -> int:
    values = {f"is_{column.name}": value for column, value in source.which.items()}
    values |= {"board": source.name, **place._asdict()}
    return int(await connection.scalar(_counting(source.order, tuple(source.which)), values))


@cache
def _counting(order: Order, which: tuple[Column[Any], ...]) -> Select[Any]:
    place = tuple_(*(bindparam(name, type_=BigInteger) for name in BoardPosition._fields))
    is_above = rank_buckets.c.board == bindparam("board"), tuple_(*BUCKET_END) < place
    nearest = (
        select(rank_buckets).where(*is_above).order_by(*(c.desc() for c in BUCKET_END)).limit(1)
    )
    last_end = (
        func.coalesce(nearest.with_only_columns(column).scalar_subquery(), top)
        for column, top in zip(BUCKET_END, TOP, strict=True)
    )
    whole = select(func.coalesce(func.sum(rank_buckets.c.size), 0)).where(*is_above)
    rest = select(func.count()).where(
        *(column == bindparam(f"is_{column.name}") for column in which),
        tuple_(*order) > tuple_(*last_end),
        tuple_(*order) < place,
    )
    return select(whole.scalar_subquery() + rest.scalar_subquery())
