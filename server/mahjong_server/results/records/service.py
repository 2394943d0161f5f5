"""A player's records, and what one try did for them."""

from datetime import date
from typing import Any
from zoneinfo import ZoneInfo

from sqlalchemy import bindparam, func, select

from mahjong_art.record_words import records_summary
from mahjong_engine.records import TRIES_AVERAGED, average_of_five
from mahjong_protocol.dailies import TODAY
from mahjong_protocol.problems import Code
from mahjong_protocol.records import ALL_TIME, Best, NewBest, RecordKind, Records, TryReport
from mahjong_protocol.runs import TRY
from mahjong_server.infra.clock import Clock
from mahjong_server.infra.problems import Problem
from mahjong_server.infra.storage.database import Database
from mahjong_server.infra.storage.schema import records, results, runs, tries
from mahjong_server.infra.storage.transaction import Transaction
from mahjong_server.play.dailies.days import date_at, parse_day
from mahjong_server.play.games import record_game
from mahjong_server.play.runs.record import RunRecord
from mahjong_server.players.service import player_named
from mahjong_server.results.leaderboards import totals
from mahjong_server.results.leaderboards.pager import LeaderboardPager
from mahjong_server.results.leaderboards.record_sources import records_source
from mahjong_server.results.leaderboards.sources import LeaderboardSource

_ANY_NUMBER = 2**31 - 1
_OWN_TRIES = tries.c.player_id == bindparam("player_id"), tries.c.game == bindparam("game")
_LAST_FIVE = (
    select(tries.c.number, tries.c.time_ms)
    .join(results, results.c.run_id == tries.c.run_id)
    .where(*_OWN_TRIES, tries.c.number <= bindparam("last"))
    .order_by(tries.c.number.desc())
    .limit(TRIES_AVERAGED)
)
_BESTS_BEFORE = select(func.min(tries.c.time_ms), func.min(tries.c.average_ms)).where(
    *_OWN_TRIES, tries.c.number < bindparam("number")
)
_OWN_RECORDS = (
    select(records, runs.c.public_id)
    .join(runs, runs.c.id == records.c.run_id)
    .where(records.c.player_id == bindparam("player_id"), records.c.game == bindparam("game"))
    .where(records.c.period.in_([totals.ALL_TIME, bindparam("day")]))
    .order_by(records.c.kind.desc(), records.c.period)
)


class RecordService:
    def __init__(self, database: Database, clock: Clock, zone: ZoneInfo) -> None:
        self._database = database
        self._clock = clock
        self._zone = zone

    def today(self) -> date:
        return date_at(self._clock(), self._zone)

    def source(self, game: str, kind: RecordKind, period: str) -> LeaderboardSource:
        """`period` is `all-time`, `today` or an ISO date."""
        day = None if period == ALL_TIME else self.today() if period == TODAY else parse_day(period)
        return records_source(record_game(game).name, kind, day)

    async def of_player(self, name: str, game: str) -> Records:
        game = record_game(game).name
        async with self._database.read() as connection:
            whose = {"player_id": (await player_named(connection, name)).id, "game": game}
            return await _records(connection, whose, _ANY_NUMBER, self.today())

    async def of_try(self, run: RunRecord) -> TryReport:
        if run.mode != TRY:
            raise Problem(Code.INVALID_REQUEST, "Only a try counts for records.")
        if run.result is None:
            raise Problem(Code.RUN_OPEN, "That run is still being played.")
        whose = {"player_id": run.player_id, "game": run.game}
        async with self._database.read() as connection:
            own = (await connection.execute(select(tries).filter_by(run_id=run.id))).first()
            if own is None:
                raise Problem(Code.NO_SUCH_RUN, "That run has just been deleted.")
            so_far = await _records(connection, whose, own.number, own.day)
            earlier = await connection.execute(_BESTS_BEFORE, whose | {"number": own.number})
        single, average = earlier.one()
        gains = _gain("single", own.time_ms, single), _gain("average", own.average_ms, average)
        return TryReport(**dict(so_far), time_ms=own.time_ms, new_bests=list(filter(None, gains)))


def _gain(kind: RecordKind, time: int | None, best_before: int | None) -> NewBest | None:
    if time is None or (best_before is not None and time >= best_before):
        return None
    return NewBest(kind=kind, by_ms=None if best_before is None else best_before - time)


async def _records(connection: Transaction, whose: dict[str, Any], last: int, day: date) -> Records:
    latest = (await connection.execute(_LAST_FIVE, whose | {"last": last})).all()
    times = [each.time_ms for each in reversed(latest)]
    bests = []
    for row in await connection.execute(_OWN_RECORDS, whose | {"day": day.isoformat()}):
        is_all_time = row.period == totals.ALL_TIME
        source = records_source(row.game, row.kind, None if is_all_time else day)
        board = LeaderboardPager(connection, source)
        bests.append(
            Best(
                kind=row.kind,
                period=ALL_TIME if is_all_time else "today",
                time_ms=row.sort_key,
                run_id=row.public_id,
                rank=await board.rank_of(row),
                players=await board.total(),
            )
        )
    average = average_of_five(times)
    single = min((best.time_ms for best in bests if best.kind == "single"), default=None)
    return Records(
        tries=latest[0].number if latest else 0,
        last_five=times,
        average_ms=average,
        bests=bests,
        summary=records_summary(single, average),
    )
