"""Replays stored runs without holding up the event loop: long ones in a worker, short in steps."""

from collections.abc import Sequence
from dataclasses import replace
from weakref import WeakValueDictionary

from mahjong_engine.timed import TimedRun
from mahjong_server.infra.storage.move_log import LoggedMove
from mahjong_server.infra.storage.stored_log import stamped_moves
from mahjong_server.infra.turns import let_others_run
from mahjong_server.infra.workers.worker import Worker
from mahjong_server.play.runs.record import Checkpoint, RunRecord

_MOVES_PER_STEP = 20


class Replayer:
    def __init__(self, worker: Worker | None) -> None:
        """A command that serves nobody needs no worker."""
        self._worker = worker
        # One hello reads its run several times. These last for as long as a record holds them.
        self._checkpoints: WeakValueDictionary[str, Checkpoint] = WeakValueDictionary()

    async def replayed(self, record: RunRecord) -> RunRecord:
        """The same record, with a checkpoint at its last move."""
        known = self._checkpoints.get(record.public_id)
        if known is None or len(known.log) != len(record.log):
            is_earlier = known is not None and len(known.log) < len(record.log)
            run = known.run if known and is_earlier else await self._start_of(record)
            run = await replay_in_steps(run, record.log[run.move_count :])
            known = Checkpoint(record.log, run)
            if record.log:
                self._checkpoints[record.public_id] = known
        return replace(record, log=known.log, checkpoint=known)

    async def _start_of(self, record: RunRecord) -> TimedRun:
        await let_others_run()
        if self._worker is None or not record.is_long:
            return record.begun()
        log = list(stamped_moves(record.log))
        return await self._worker.run(TimedRun.replay, record.begun(), log)


async def replay_in_steps(run: TimedRun, log: Sequence[LoggedMove]) -> TimedRun:
    for start in range(0, len(log), _MOVES_PER_STEP):
        await let_others_run()
        run = run.replay((made.move, made.at) for made in log[start : start + _MOVES_PER_STEP])
    return run
