"""Counting the entries above a place: the sizes of whole stretches, then the few that remain."""

from functools import cache
from typing import Any

from sqlalchemy import BigInteger, Column, Select, bindparam, func, select, tuple_

from mahjong_server.infra.storage.queries import Queries
from mahjong_server.infra.storage.schema import stretches
from mahjong_server.results.leaderboards.places import BOTTOM, TOP, Place
from mahjong_server.results.leaderboards.sources import Order, Source

STRETCH_END = tuple(stretches.c[name] for name in Place._fields)


async def count_above(connection: Queries, source: Source, place: Place = BOTTOM) -> int:
    values = {f"is_{column.name}": value for column, value in source.which.items()}
    values |= {"board": source.name, **place._asdict()}
    return int(await connection.scalar(_counting(source.order, tuple(source.which)), values))


@cache
def _counting(order: Order, which: tuple[Column[Any], ...]) -> Select[Any]:
    place = tuple_(*(bindparam(name, type_=BigInteger) for name in Place._fields))
    is_above = stretches.c.board == bindparam("board"), tuple_(*STRETCH_END) < place
    nearest = select(stretches).where(*is_above).order_by(*(c.desc() for c in STRETCH_END)).limit(1)
    last_end = (
        func.coalesce(nearest.with_only_columns(column).scalar_subquery(), top)
        for column, top in zip(STRETCH_END, TOP, strict=True)
    )
    whole = select(func.coalesce(func.sum(stretches.c.size), 0)).where(*is_above)
    rest = select(func.count()).where(
        *(column == bindparam(f"is_{column.name}") for column in which),
        tuple_(*order) > tuple_(*last_end),
        tuple_(*order) < place,
    )
    return select(whole.scalar_subquery() + rest.scalar_subquery())
