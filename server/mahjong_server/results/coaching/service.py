"""Analyses a finished run in a worker process, and turns that into lessons."""

import asyncio
from collections import OrderedDict
from collections.abc import Sequence
from contextlib import nullcontext
from typing import NamedTuple

from sqlalchemy import select

from mahjong_engine.pace import longest_waits, pace_of
from mahjong_engine.timed import OFF_THE_BOARD, PAUSE, RESUME
from mahjong_protocol.coaching import Coaching, Lesson, Pace, Wait
from mahjong_protocol.problems import Code
from mahjong_server.infra.problems import Problem
from mahjong_server.infra.shares import long_wait
from mahjong_server.infra.storage.database import Database
from mahjong_server.infra.storage.schema import instances, results
from mahjong_server.infra.turns import let_others_run
from mahjong_server.infra.workers.worker import Worker
from mahjong_server.play.dailies.service import DailyService
from mahjong_server.play.runs.queries import RunQueries
from mahjong_server.play.runs.record import RunRecord
from mahjong_server.results.coaching.par_pace import par_pace
from mahjong_server.results.leaderboards.pager import LeaderboardPager
from mahjong_server.results.leaderboards.sources import daily_source

_PAUSES = 3
_STUDIES_KEPT = 200
_MOVES_KEPT = 50_000


class _RunAnalysis(NamedTuple):
    """What is slow to find, and never changes."""

    points: list[tuple[int, int]]
    par: int | None
    par_course: list[tuple[int, int]]
    lessons: list[Lesson]


class CoachService:
    def __init__(
        self,
        database: Database,
        run_queries: RunQueries,
        daily_service: DailyService,
        worker: Worker,
    ) -> None:
        self._database = database
        self._run_queries = run_queries
        self._daily_service = daily_service
        self._worker = worker
        self._move_counts: dict[str, int] = {}
        self._studies: OrderedDict[str, asyncio.Task[_RunAnalysis]] = OrderedDict()

    async def on(self, run: RunRecord, is_revealed: bool) -> Coaching:
        if (result := run.result) is None:
            raise Problem(Code.RUN_OPEN, "The coach speaks only once a run is over.")
        known = self._studies.get(run.public_id)
        async with nullcontext() if known and known.done() else long_wait():
            # Shielded, since others may be waiting for the same study.
            study = await asyncio.shield(self._study_once(run))
        made = [ms for move, ms in run.timed_moves() if move not in OFF_THE_BOARD]
        paces = [
            Pace(kind="own", name=_name(run), elapsed_ms=result.elapsed_ms, points=study.points),
            par_pace(study.par_course, made, result.details, not is_revealed)
            if study.par
            else None,
            await self._leaders_pace(run),
        ]
        pauses = _longest_pauses(run)
        await let_others_run()
        return Coaching(
            moves=len(made),
            par=study.par,
            paces=[pace for pace in paces if pace],
            pauses=pauses,
            lessons=study.lessons,
        )

    def _study_once(self, run: RunRecord) -> asyncio.Task[_RunAnalysis]:
        study = self._studies.get(run.public_id)
        if study is None or (study.done() and study.exception()):
            study = self._studies[run.public_id] = asyncio.create_task(self._study(run))
            self._move_counts[run.public_id] = len(run.log)
            while (
                len(self._studies) > _STUDIES_KEPT or sum(self._move_counts.values()) > _MOVES_KEPT
            ):
                del self._move_counts[self._studies.popitem(last=False)[0]]
        return study

    async def _study(self, run: RunRecord) -> _RunAnalysis:
        work, moves, line = self._worker.run, run.timed_moves(), await self._par_line(run) or ()
        indexed = [(move, index) for index, move in enumerate(line)]
        lessons = await work(run.rules.lessons, run.setup, moves)
        return _RunAnalysis(
            points=await work(pace_of, run.rules, run.setup, moves),
            par=len(line) or None,
            par_course=await work(pace_of, run.rules, run.setup, indexed),
            lessons=[Lesson(**lesson._asdict()) for lesson in lessons],
        )

    async def _leaders_pace(self, run: RunRecord) -> Pace | None:
        leader = await self._leader(run)
        if leader is None or leader.id == run.id or not leader.has_been_played_out:
            return None
        moves = leader.timed_moves()
        points = await self._worker.run(pace_of, leader.rules, leader.setup, moves)
        return Pace(kind="leader", name=_name(leader), elapsed_ms=moves[-1][1], points=points)

    async def _par_line(self, run: RunRecord) -> Sequence[str] | None:
        if run.day and (
            line := (await self._daily_service.day(run.rules, run.day.isoformat())).line
        ):
            return line
        return await self._worker.run(run.rules.clearing_line, run.setup)

    async def _leader(self, run: RunRecord) -> RunRecord | None:
        """The best on the same deal: the day's, or the live race's."""
        leader_id = None
        async with self._database.read() as connection:
            if run.daily_id:
                top = await LeaderboardPager(connection, daily_source(run.daily_id)).below(None, 1)
                leader_id = top[0].run_id if top else None
            elif run.round_id:
                racers = select(instances.c.id).filter_by(round_id=run.round_id)
                query = select(results.c.run_id).where(results.c.run_id.in_(racers))
                leader_id = await connection.scalar(query.order_by(results.c.sort_key).limit(1))
        return (await self._run_queries.all_to_show([leader_id]))[0] if leader_id else None


def _name(run: RunRecord) -> str:
    return f"{run.player_name} (bot)" if run.is_bot else run.player_name


def _longest_pauses(run: RunRecord) -> list[Wait]:
    """Stopping the clock in the middle of a wait does not split it in two."""
    log = enumerate(run.timed_moves(), 1)
    kept = {number: timed for number, timed in log if timed[0] not in (PAUSE, RESUME)}
    numbers, waits = list(kept), longest_waits(list(kept.values()), _PAUSES)
    return [Wait(move=numbers[place - 1], ms=ms) for place, ms in waits]
