"""Millions of results, written by the database itself. They have no moves, which no board reads."""

from collections.abc import Awaitable, Callable, Sequence
from datetime import UTC, datetime, timedelta
from functools import partial
from typing import Any

from sqlalchemy import (
    BigInteger,
    ColumnElement,
    Executable,
    Table,
    Text,
    cast,
    func,
    literal,
    select,
)
from sqlalchemy.ext.asyncio import AsyncEngine

from mahjong_engine.registry import MAIN_GAME, RECORD_GAMES, SOLO_GAMES
from mahjong_server.infra.storage import schema
from mahjong_server.infra.storage.database import Database
from mahjong_server.infra.storage.engines import engines_for
from mahjong_server.infra.storage.migrate import migrate
from mahjong_server.infra.storage.transaction import Transaction
from mahjong_server.results.leaderboards.rank_indexer import RankIndexer
from mahjong_server.results.leaderboards.record_sources import records_sources
from mahjong_server.results.leaderboards.totals import ALL_TIME, week_of

Filler = Callable[[Transaction], Awaitable[None]]

_SIXTEEN_DIGITS = 10**15


def run_id_of(number: int) -> str:
    """Runs are numbered from 1, the latest day first, and within a day as its players are."""
    return str(_SIXTEEN_DIGITS + number) * 2


async def fill_history(url: str, players: int, days: int, *more: Filler) -> None:
    """Each player plays every day, up to the day before yesterday."""
    await migrate(url)
    engine = engines_for(url, patient=True).writer
    async with engine.begin() as connection:
        await _fill(connection, players, days)
        for fill in more:
            await fill(connection)
    if isinstance(engine, AsyncEngine):  # As Postgres's autovacuum would have done by now.
        async with engine.execution_options(isolation_level="AUTOCOMMIT").connect() as connection:
            await connection.exec_driver_sql("VACUUM ANALYZE")
    await engine.dispose()
    database = Database(url)
    # As a server does every few seconds. It finds today's boards by the dailies that it deals.
    today = datetime.now(UTC).date()
    todays = [source for game in RECORD_GAMES for source in records_sources(game, today)]
    await RankIndexer(database, todays).rebalance()
    await database.close()


async def add_rows(connection: Transaction, table: Table, source: Any, **values: Any) -> None:
    """One for each row of `source`. A value is a constant, or an expression over that."""
    columns = (
        value if isinstance(value, ColumnElement) else literal(value, table.c[name].type)
        for name, value in values.items()
    )
    rows = select(*columns).select_from(source)
    await connection.execute(table.insert().from_select(list(values), rows))


def public_id_of(number: ColumnElement[int]) -> ColumnElement[str]:
    """`run_id_of`, in SQL."""
    digits = cast(number + _SIXTEEN_DIGITS, Text)
    return digits + digits


async def _fill(connection: Transaction, players: int, days: int) -> None:
    add = partial(add_rows, connection)
    game, today = SOLO_GAMES[MAIN_GAME], datetime.now(UTC).date()
    dates = [today - timedelta(days=2 + ago) for ago in range(days)]
    rules = {"game": game.name, "rules_version": game.rules_version}
    await connection.execute(
        schema.dailies.insert().values(
            **rules, seed="", setup={}, commitment="", closes_at=0, reveals_at=0
        ),
        [{"day": day, "number": days - ago} for ago, day in enumerate(dates)],
    )
    everyone, n = numbers_to(players)
    name = literal("p") + cast(n, Text)
    await add(
        schema.players, everyone, id=n, name=name, name_key=name, recovery_hash="", created_at=0
    )

    runs, n = numbers_to(players * days)
    daily_id = (n - 1) // players + 1
    await add(schema.instances, runs, id=n, setup={}, created_at=0, **rules)
    whose = {"id": n, "public_id": public_id_of(n), "player_id": (n - 1) % players + 1}
    await add(schema.runs, runs, **whose, mode="daily", daily_id=daily_id, ranked=True)
    ms = 100_000 + n * 2_654_435_761 % 300_007 + n * 40_503 % 299_993
    timing = {"score": 100_000 - ms // 10, "elapsed_ms": ms, "sort_key": ms, "finished_at": n}
    ending = {"status": "ranked", "ended": "played", "details": {"tiles_left": 0, "final_ms": 0}}
    await add(schema.results, runs, id=n, run_id=n, daily_id=daily_id, **timing, **ending)

    periods = {ALL_TIME: list(range(1, days + 1))}
    for number, day in enumerate(dates, 1):
        periods.setdefault(week_of(day), []).append(number)
    for period, daily_ids in periods.items() if days > 1 else ():
        await connection.execute(adding_up(period, daily_ids))


def numbers_to(last: int) -> tuple[Any, ColumnElement[int]]:
    first = select(cast(literal(1), BigInteger).label("n")).cte(recursive=True)
    numbers = first.union_all(select(first.c.n + 1).where(first.c.n < last))
    return numbers, numbers.c.n


def adding_up(period: str, daily_ids: Sequence[int]) -> Executable:
    """Every player's total for these days."""
    results, player = schema.results.c, schema.runs.c.player_id
    sums = func.count(), -func.sum(results.score), func.max(results.finished_at)
    query = (
        select(player, literal(MAIN_GAME), literal(period), *sums)
        .select_from(schema.runs.join(schema.results))
        .where(results.daily_id.in_(daily_ids))
        .group_by(player)
    )
    return schema.totals.insert().from_select(list(schema.totals.c), query)
