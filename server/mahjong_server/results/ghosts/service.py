"""Choosing the runs to race against, and reducing each to its pace."""

from typing import Literal

from sqlalchemy import case, false, select

from mahjong_engine.pace import pace_of
from mahjong_protocol.ghosts import Ghost
from mahjong_server.infra.storage.database import Database
from mahjong_server.infra.storage.schema import instances, results, runs
from mahjong_server.infra.storage.transaction import Transaction
from mahjong_server.infra.turns import let_others_run
from mahjong_server.infra.workers.worker import Worker
from mahjong_server.play.dailies.service import DailyService
from mahjong_server.play.games import solo_game
from mahjong_server.play.runs.queries import RunQueries
from mahjong_server.play.runs.record import RunRecord
from mahjong_server.players.follows import followed_by
from mahjong_server.results.leaderboards.pager import LeaderboardPager
from mahjong_server.results.leaderboards.sources import daily_source

Kind = Literal["leader", "friend", "best"]

_FRIENDS = 5


class GhostService:
    def __init__(
        self,
        database: Database,
        daily_service: DailyService,
        run_queries: RunQueries,
        worker: Worker,
    ) -> None:
        self._worker = worker
        self._database = database
        self._daily_service = daily_service
        self._run_queries = run_queries

    async def for_run(self, run: RunRecord) -> list[Ghost]:
        """The leader and friends come from the run's day, or in practice from today."""
        daily_id = run.daily_id or (await self._daily_service.today(solo_game(run.game))).id
        source = daily_source(daily_id)
        async with self._database.read() as connection:
            leader = await LeaderboardPager(connection, source).below(None, 1)
            friends = LeaderboardPager(connection, source, [followed_by(run.player_id)])
            kinds: dict[int, Kind] = {row.run_id: "leader" for row in leader}
            if best := await _own_best(connection, run):
                kinds[best] = "best"
            for row in await friends.below(None, _FRIENDS):
                kinds.setdefault(row.run_id, "friend")
        records = {record.id: record for record in await self._run_queries.all_to_show(list(kinds))}
        return [
            await _ghost(self._worker, kind, records[run_id], raced_by=run)
            for run_id, kind in kinds.items()
            if records[run_id].has_been_played_out
        ]

    async def of(self, record: RunRecord) -> Ghost:
        """A finished run's own, for a retry of it."""
        return await _ghost(self._worker, "friend", record, raced_by=record)


async def _own_best(connection: Transaction, run: RunRecord) -> int | None:
    """On the same deal if there is one, and otherwise on any."""
    same_day = runs.c.daily_id == run.daily_id if run.daily_id else false()
    same_seed = runs.c.seed == run.seed if run.seed else false()
    query = (
        select(runs.c.id)
        .select_from(runs.join(results).join(instances))
        .where(runs.c.player_id == run.player_id, runs.c.id != run.id, runs.c.retry_of.is_(None))
        .where(instances.c.game == run.game, results.c.ended == "played")
        .where(results.c.status.in_(["ranked", "unranked"]))
        .order_by(case((same_day | same_seed, 0), else_=1), results.c.sort_key)
    )
    best: int | None = await connection.scalar(query.limit(1))
    return best


async def _ghost(worker: Worker, kind: Kind, record: RunRecord, raced_by: RunRecord) -> Ghost:
    await let_others_run()
    moves = record.timed_moves()
    course = record.rules, record.setup, moves
    return Ghost(
        kind=kind,
        name=record.player_name,
        run_id=record.public_id,
        same_deal=record.setup == raced_by.setup,
        elapsed_ms=moves[-1][1],
        pace=await worker.run(pace_of, *course) if record.is_long else pace_of(*course),
    )
