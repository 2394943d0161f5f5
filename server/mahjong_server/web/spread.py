"""How a day's times are spread. The database counts them along the board's own index."""

import asyncio
from typing import NamedTuple

from sqlalchemy import ColumnElement, case, func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from mahjong_server.leaderboards.sources import daily_source
from mahjong_server.storage.database import Database
from mahjong_server.storage.schema import results

_WIDTHS_S = (1, 2, 5, 10, 15, 20, 30, 60, 120, 300, 600)
_MOST_BUCKETS = 30
_FEWEST_BUCKETS = 8
_DAYS_KEPT = 32


class Bucket(NamedTuple):
    """Sort keys from `start`, up to but not including `end`."""

    start: int
    end: int | None
    runs: int


class Spread(NamedTuple):
    best: int
    median: int
    buckets: list[Bucket]


class Spreads:
    """A day's spread is worked out once for each change to its board, however many are looking."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._known: dict[int, tuple[str, Spread | None]] = {}
        self._counting = asyncio.Lock()

    async def of(self, daily_id: int, edition: str) -> Spread | None:
        """`None` until a run has been played out."""
        async with self._counting:
            known = self._known.get(daily_id)
            if known is None or known[0] != edition:
                async with self._database.read() as connection:
                    known = edition, await _spread(connection, daily_source(daily_id).on_board)
                if len(self._known) >= _DAYS_KEPT:
                    self._known.clear()
                self._known[daily_id] = known
        return known[1]


async def _spread(connection: AsyncConnection, on_board: ColumnElement[bool]) -> Spread | None:
    key = results.c.sort_key
    # Runs that were given up sort last, so one bound leaves them out and no other row is read.
    last_played = select(key).where(on_board, results.c.ended == "played").order_by(key.desc())
    worst = await connection.scalar(last_played.limit(1))
    if worst is None:
        return None
    played = on_board & (key <= worst)
    count = (await connection.execute(select(func.count()).where(played))).scalar_one()

    async def key_at(place: int) -> int:
        query = select(key).where(played).order_by(key).offset(place).limit(1)
        return int((await connection.execute(query)).scalar_one())

    # The slowest fiftieth share a bucket, or one long lunch would squeeze the rest into a spike.
    best, slow = await key_at(0), await key_at(count - 1 - count // 50)
    fitting = (s * 1000 for s in _WIDTHS_S if (slow - best) // (s * 1000) < _MOST_BUCKETS - 1)
    width = next(fitting, _WIDTHS_S[-1] * 1000)
    first = best // width
    beyond = max(slow // width + 1, first + _FEWEST_BUCKETS)
    number = case((key >= beyond * width, beyond), else_=key // width).label("number")
    counted = await connection.execute(select(number, func.count()).where(played).group_by(number))
    runs = {row[0]: row[1] for row in counted}
    buckets = [Bucket(n * width, (n + 1) * width, runs.get(n, 0)) for n in range(first, beyond)]
    if beyond in runs:
        buckets.append(Bucket(beyond * width, None, runs[beyond]))
    return Spread(best, await key_at((count - 1) // 2), buckets)
