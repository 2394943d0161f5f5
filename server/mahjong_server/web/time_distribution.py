"""Counts a day's results by time, for its histogram."""

import asyncio
from typing import NamedTuple

from sqlalchemy import case, func, select

from mahjong_engine.registry import RACE_GAMES
from mahjong_server.infra.storage.database import Database
from mahjong_server.infra.storage.schema import results
from mahjong_server.infra.storage.transaction import Transaction
from mahjong_server.play.dailies.service import DealtDay
from mahjong_server.results.leaderboards.sources import daily_source

_WIDTHS_S = (1, 2, 5, 10, 15, 20, 30, 60, 120, 300, 600)
_MOST_BUCKETS = 30
_FEWEST_BUCKETS = 8
_DAYS_KEPT = 32


class TimeRange(NamedTuple):
    """Milliseconds from `start`, up to but not including `end`."""

    start: int
    end: int | None
    runs: int


class TimeDistribution(NamedTuple):
    best: int
    median: int
    buckets: list[TimeRange]


class TimeDistributions:
    """A day's spread is worked out once for each change to its board, however many are looking."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._known: dict[int, tuple[str, TimeDistribution | None]] = {}
        self._counting = asyncio.Lock()

    async def of(self, dealt: DealtDay, edition: str) -> TimeDistribution | None:
        """`None` until a run has been played out."""
        async with self._counting:
            known = self._known.get(dealt.id)
            if known is None or known[0] != edition:
                async with self._database.read() as connection:
                    known = edition, await _spread(connection, dealt)
                if len(self._known) >= _DAYS_KEPT:
                    self._known.clear()
                self._known[dealt.id] = known
        return known[1]


async def _spread(connection: Transaction, dealt: DealtDay) -> TimeDistribution | None:
    on_board, key = daily_source(dealt.id).on_board, results.c.sort_key
    # Runs that were given up sort last, so one bound leaves them out and no other row is read.
    last_played = select(key).where(on_board, results.c.ended == "played").order_by(key.desc())
    worst = await connection.scalar(last_played.limit(1))
    if worst is None:
        return None
    played = on_board & (key <= worst)
    count = (await connection.execute(select(func.count()).where(played))).scalar_one()
    # A race's key is a time, which the board's own index has in order.
    time = key if dealt.game in RACE_GAMES else results.c.elapsed_ms

    async def time_at(place: int) -> int:
        query = select(time).where(played).order_by(time).offset(place).limit(1)
        return int((await connection.execute(query)).scalar_one())

    # The slowest fiftieth share a bucket, or one long lunch would squeeze the rest into a spike.
    best, slow = await time_at(0), await time_at(count - 1 - count // 50)
    fitting = (s * 1000 for s in _WIDTHS_S if (slow - best) // (s * 1000) < _MOST_BUCKETS - 1)
    width = next(fitting, _WIDTHS_S[-1] * 1000)
    first = best // width
    beyond = first + min(max(slow // width + 1 - first, _FEWEST_BUCKETS), _MOST_BUCKETS)
    number = case((time >= beyond * width, beyond), else_=time // width).label("number")
    counted = await connection.execute(select(number, func.count()).where(played).group_by(number))
    runs = {row[0]: row[1] for row in counted}
    buckets = [TimeRange(n * width, (n + 1) * width, runs.get(n, 0)) for n in range(first, beyond)]
    if beyond in runs:
        buckets.append(TimeRange(beyond * width, None, runs[beyond]))
    return TimeDistribution(best, await time_at((count - 1) // 2), buckets)
