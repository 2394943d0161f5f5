"""Replays stored runs without holding up the event loop: long ones in a worker, short in steps."""

from collections import OrderedDict
from collections.abc import Sequence
from dataclasses import replace

from mahjong_engine.timed import TimedRun
from mahjong_server.infra.storage.move_log import LoggedMove
from mahjong_server.infra.turns import let_others_run
from mahjong_server.infra.workers.worker import Worker
from mahjong_server.play.runs.record import RunRecord

_MOVES_PER_STEP = 20
_LONG_RUNS_KEPT = 4


class Replayer:
    def __init__(self, worker: Worker | None) -> None:
        """A command that serves nobody needs no worker."""
        self._worker = worker
        # One hello reads its run several times. A log only grows, so any checkpoint stays true.
        self._recent: OrderedDict[str, RunRecord] = OrderedDict()

    async def replayed(self, record: RunRecord) -> RunRecord:
        """The same record, with a checkpoint at its last move."""
        known = self._recent.get(record.public_id)
        if known and len(known.log) == len(record.log):  # Its sockets share one copy of the log.
            return replace(record, log=known.log, checkpoint=known.checkpoint)
        is_earlier = known and len(known.log) < len(record.log)
        run = known.replayed() if known and is_earlier else await self._start_of(record)
        run = await replay_in_steps(run, record.log[run.move_count :])
        record = replace(record, checkpoint=run)
        if record.is_long:
            self._recent[record.public_id] = record
            if len(self._recent) > _LONG_RUNS_KEPT:
                self._recent.popitem(last=False)
        return record

    async def _start_of(self, record: RunRecord) -> TimedRun:
        await let_others_run()
        if self._worker is None or not record.is_long:
            return record.begun()
        log = [(logged.move, logged.at) for logged in record.log]
        return await self._worker.run(TimedRun.replay, record.begun(), log)


async def replay_in_steps(run: TimedRun, log: Sequence[LoggedMove]) -> TimedRun:
    for start in range(0, len(log), _MOVES_PER_STEP):
        await let_others_run()
        run = run.replay((made.move, made.at) for made in log[start : start + _MOVES_PER_STEP])
    return run
