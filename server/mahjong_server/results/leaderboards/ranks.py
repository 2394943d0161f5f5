"""Counting the entries above a place: the sizes of whole buckets, then the few that remain."""

from bisect import bisect_left
from collections.abc import Sequence
from functools import cache
from itertools import accumulate
from typing import Any

from sqlalchemy import (
    BigInteger,
    Column,
    Connection,
    Select,
    Tuple,
    bindparam,
    func,
    select,
    tuple_,
)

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


def ranks_of(
    source: LeaderboardSource, places: Sequence[BoardPosition], connection: Connection
) -> list[int]:
    """For entries in the board's order. No entry is counted twice, however few the buckets."""
    cuts = select(*BUCKET_END, rank_buckets.c.size).filter_by(board=source.name)
    buckets = connection.execute(cuts.order_by(*BUCKET_END)).all()
    ends = [TOP, *(BoardPosition(*bucket[:-1]) for bucket in buckets)]
    up_to_end = [0, *accumulate(bucket.size for bucket in buckets)]
    key = tuple_(*source.order)
    between = select(func.count()).where(source.on_board, key > _bound("a"), key < _bound("b"))
    ranks: list[int] = []
    previous = TOP, 0
    for place in places:
        bucket = bisect_left(ends, place) - 1
        start, counted = max(previous, (ends[bucket], up_to_end[bucket]))
        values = dict(zip(["a0", "a1", "a2", "b0", "b1", "b2"], [*start, *place], strict=True))
        ranks.append(counted + connection.execute(between, values).scalar_one() + 1)
        previous = place, ranks[-1]
    return ranks


def _bound(name: str) -> Tuple:
    return tuple_(*(bindparam(f"{name}{index}", type_=BigInteger) for index in range(3)))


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
