"""The dealt days that a day's page leads to. A server that was switched off has left gaps."""

from datetime import date
from typing import NamedTuple

from sqlalchemy import func, select

from mahjong_server.infra.storage.database import Database
from mahjong_server.infra.storage.schema import dailies
from mahjong_server.play.dailies.service import DealtDay


class AdjacentDays(NamedTuple):
    earlier: date | None
    later: date | None


async def neighbours_of(database: Database, dealt: DealtDay) -> AdjacentDays:
    day = dailies.c.day
    query = select(func.max(day).filter(day < dealt.day), func.min(day).filter(day > dealt.day))
    async with database.read() as connection:
        found = await connection.execute(query.where(dailies.c.game == dealt.game))
    return AdjacentDays(*found.one())


async def games_dealt_on(database: Database, day: date) -> set[str]:
    async with database.read() as connection:
        return set(await connection.scalars(select(dailies.c.game).filter_by(day=day)))
