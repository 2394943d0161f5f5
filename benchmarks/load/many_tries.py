"""A million tries with their records, written by the database itself. They have no moves."""

from datetime import UTC, datetime, timedelta
from functools import partial

from sqlalchemy import BigInteger, Date, Text, case, cast, func, literal, select

from benchmarks.load.history import add_rows, numbers_to, public_id_of
from mahjong_engine.records import TRIES_AVERAGED
from mahjong_engine.registry import RECORD_GAMES, SOLO_GAMES
from mahjong_protocol.runs import TRY
from mahjong_server.infra.storage import schema
from mahjong_server.infra.storage.transaction import Transaction
from mahjong_server.results.leaderboards.totals import ALL_TIME

GAME = SOLO_GAMES[RECORD_GAMES[0]]

_ABANDONED_ONE_IN = 9


async def fill_tries(players: int, each: int, connection: Transaction) -> None:
    """A `Filler`, once given its counts. Each player makes half their tries yesterday, half today.

    The first runs are everyone's latest try, so that run `players + n` is player n's, after one
    day of history.
    """
    add, today = partial(add_rows, connection), datetime.now(UTC).date()
    runs_before = await connection.scalar(select(func.max(schema.runs.c.id)))
    source, n = numbers_to(players * each)
    run_id, player, number = n + runs_before, (n - 1) % players + 1, each - (n - 1) // players
    ms = 15_000 + n * 2_654_435_761 % 30_011 + n * 40_503 % 29_989
    is_abandoned = (number + player) % _ABANDONED_ONE_IN == 0
    time = case((~is_abandoned, ms))

    rules = {"game": GAME.name, "rules_version": GAME.rules_version}
    await add(schema.instances, source, id=run_id, setup={}, created_at=0, **rules)
    whose = {"id": run_id, "public_id": public_id_of(run_id), "player_id": player}
    await add(schema.runs, source, **whose, mode=TRY, ranked=False)
    await add(
        schema.results,
        source,
        id=run_id,
        run_id=run_id,
        status="unranked",
        ended=case((is_abandoned, "resigned"), else_="played"),
        details={"tiles_left": 0, "final_ms": 0},
        score=100_000 - ms // 10,
        elapsed_ms=ms,
        sort_key=ms,
        finished_at=number,
    )
    last_five = 1 - TRIES_AVERAGED, 0
    total, fastest, slowest, timed = (
        cast(of(time).over(partition_by=player, order_by=number, rows=last_five), BigInteger)
        for of in (func.sum, func.min, func.max, func.count)
    )
    middle = total - fastest - case((timed == TRIES_AVERAGED, slowest), else_=0)
    yesterday = literal(today - timedelta(days=1), Date)
    await add(
        schema.tries,
        source,
        player_id=player,
        game=GAME.name,
        number=number,
        run_id=run_id,
        day=case((number > each // 2, literal(today, Date)), else_=yesterday),
        time_ms=time,
        average_ms=case((number >= TRIES_AVERAGED, (middle + 1) // 3)),
    )
    await _add_records(connection, first_of_today=each // 2 + 1)


async def _add_records(connection: Transaction, first_of_today: int) -> None:
    tries = schema.tries.c
    for kind, time, span in ("single", tries.time_ms, 1), ("average", tries.average_ms, 5):
        for period, first in (literal(ALL_TIME), 1), (cast(tries.day, Text), first_of_today):
            place = func.row_number().over(
                partition_by=tries.player_id, order_by=(time, tries.number)
            )
            ranked = select(schema.tries, period.label("period"), place.label("place"))
            timed = ranked.where(time.is_not(None), tries.number >= first + span - 1).subquery()
            best = select(timed).where(timed.c.place == 1).subquery()
            await add_rows(
                connection,
                schema.records,
                best,
                **{name: best.c[name] for name in ("player_id", "game", "period", "run_id")},
                kind=kind,
                sort_key=best.c[time.name],
                reached_at=best.c.number,
            )
