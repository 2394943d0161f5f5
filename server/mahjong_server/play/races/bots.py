"""Making racing bots' moves when they fall due. Every process does this, and any may."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress

from sqlalchemy import Executable, bindparam, delete, exists, func, select, update

from mahjong_engine.registry import RACE_GAMES
from mahjong_server.infra import background
from mahjong_server.infra.clock import Clock
from mahjong_server.infra.storage.database import AlreadyWritten, Database
from mahjong_server.infra.storage.schema import bot_plans, instances, players, rooms, rounds
from mahjong_server.infra.turns import let_others_run, work_for
from mahjong_server.infra.workers.worker import Worker
from mahjong_server.play.rooms.polling import PollingLoop
from mahjong_server.play.runs.queries import RunQueries
from mahjong_server.play.runs.record import RunRecord
from mahjong_server.play.runs.recorder import RunRecorder
from mahjong_server.play.runs.session import RunSession

_TICK_MS = 300
_CLAIM_MS = 10_000
_PEOPLE_RACING = select(instances.c.id).where(
    instances.c.round_id == bindparam("round"),
    instances.c.deadline.is_not(None),
    ~exists().where(bot_plans.c.run_id == instances.c.id),
)


class RaceBots(PollingLoop):
    def __init__(
        self,
        database: Database,
        run_queries: RunQueries,
        recorder: RunRecorder,
        worker: Worker,
        clock: Clock,
    ) -> None:
        super().__init__(clock)
        self._database = database
        self._run_queries = run_queries
        self._recorder = recorder
        self._worker = worker
        self._turns = asyncio.TaskGroup()
        self._being_planned: set[int] = set()

    async def run(self) -> None:
        async with asyncio.TaskGroup() as self._turns:
            await super().run()

    async def step(self) -> int | None:
        async with self._database.read() as connection:
            next_due = await connection.scalar(select(func.min(bot_plans.c.due_at)))
        if next_due is None:
            return None
        for record, plan in await self._claim_due() if next_due <= self._clock() else ():
            self._turns.create_task(background.survive(self._advance(record, plan)))
        return self._clock() + _TICK_MS  # Each tick stores several moves together.

    async def _claim_due(self) -> list[tuple[RunRecord, Sequence[tuple[str, int]] | None]]:
        # Postponing a turn claims it. If this process dies, the turn falls due again.
        now = self._clock()
        due = update(bot_plans).where(bot_plans.c.due_at <= now).values(due_at=now + _CLAIM_MS)
        async with self._database.write() as connection:
            taken = await connection.execute(due.returning(*bot_plans.c["run_id", "moves"]))
            plans = {row.run_id: row.moves for row in taken}
        return [(record, plans[record.id]) for record in await self._run_queries.by_ids(plans)]

    async def _advance(self, record: RunRecord, plan: Sequence[tuple[str, int]] | None) -> None:
        if record.id in self._being_planned:
            return  # Its claim ran out while it waited for the worker.
        await let_others_run()
        session, go = RunSession(record), record.created_at
        own = bot_plans.c.run_id == record.id
        changes: dict[str, object] = {}
        if plan is None:
            self._being_planned.add(record.id)
            try:
                changes["moves"] = plan = await self._plan(record)
            finally:
                self._being_planned.remove(record.id)
        now = self._clock()
        # Once every person has finished, the rest of the plan is stored at once.
        keeps_pace = await self._is_anyone_racing(record)
        for seq, (move, ms) in list(enumerate(plan, 1))[len(record.log) :]:
            if session.run.ended or (keeps_pace and go + ms > now):
                changes["due_at"] = go + ms
                break
            session.receive(seq, move, go + ms)
            await let_others_run()
        change: Executable = (
            delete(bot_plans).where(own)
            if session.run.ended
            else update(bot_plans).where(own).values(changes)
        )
        if session.unsaved:
            with suppress(AlreadyWritten):  # The run has expired. Its next turn clears up.
                await self._recorder.save(session, [change])
        else:
            async with self._database.write() as connection:
                await connection.execute(change)

    async def _plan(self, record: RunRecord) -> Sequence[tuple[str, int]]:
        async with self._database.read() as connection:
            query = select(players.c.bot_level).filter_by(id=record.player_id)
            level = (await connection.execute(query)).scalar_one()
            host = select(rooms.c.host_id).join(rounds).where(rounds.c.id == record.round_id)
            work_for(await connection.scalar(host))  # A room's bots wait in their host's turn.
        game, start = RACE_GAMES.require(record.game, record.rules_version), record.begun().state
        return await self._worker.run(game.bot_moves, start, level, record.public_id)

    async def _is_anyone_racing(self, record: RunRecord) -> bool:
        async with self._database.read() as connection:
            return bool(
                (await connection.execute(_PEOPLE_RACING, {"round": record.round_id})).all()
            )
