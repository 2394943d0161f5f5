"""The move log, written by group commit: many games' moves share each trip to the disk."""

import asyncio
import time
from collections import defaultdict
from collections.abc import Collection, Sequence
from contextlib import suppress
from typing import NamedTuple

from sqlalchemy import Executable, bindparam, insert, select

from mahjong_engine.game import Seat
from mahjong_server.infra import metrics
from mahjong_server.infra.storage.database import Database
from mahjong_server.infra.storage.queries import Queries
from mahjong_server.infra.storage.schema import moves

FLUSH_INTERVAL_S = 0.05
"""The pause after each commit, in which the next one's moves gather."""
_SPLITTING_TIMEOUT_S = 5
_INSERT_MOVES = insert(moves)
_LOGS = (
    select(moves)
    .where(moves.c.instance_id.in_(bindparam("ids", expanding=True)))
    .order_by(*moves.primary_key)
)


class LoggedMove(NamedTuple):
    seq: int
    actor: Seat | None
    move: str
    at: int


class Append(NamedTuple):
    """Moves of one instance, and the writes that must land with them or not at all."""

    instance_id: int
    moves: Sequence[LoggedMove]
    also: Sequence[Executable] = ()


class _QueuedAppend(NamedTuple):
    append: Append
    written: asyncio.Future[None]


class MoveLog:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._queue: list[_QueuedAppend] = []
        self._has_work = asyncio.Event()
        self._is_urgent = asyncio.Event()

    async def append(self, append: Append, *, at_once: bool = True) -> None:
        """Return once it is on disk. Raises `AlreadyWritten` or `DatabaseUnavailable`."""
        written = asyncio.get_running_loop().create_future()
        self._queue.append(_QueuedAppend(append, written))
        self._has_work.set()
        if at_once:
            self.flush_now()
        await written

    def flush_now(self) -> None:
        self._is_urgent.set()

    async def write_forever(self) -> None:
        while True:
            await self._has_work.wait()
            self._has_work.clear()
            self._is_urgent.clear()
            group, self._queue = self._queue, []
            await self._commit(group, split_until=time.monotonic() + _SPLITTING_TIMEOUT_S)
            with suppress(TimeoutError):
                async with asyncio.timeout(FLUSH_INTERVAL_S):
                    await self._is_urgent.wait()

    async def _commit(self, group: Sequence[_QueuedAppend], split_until: float) -> None:
        failure = await self._try_writing([queued.append for queued in group])
        if failure and (half := len(group) // 2) and time.monotonic() < split_until:
            # One instance's conflict must not cost the others their moves.
            await self._commit(group[:half], split_until)
            await self._commit(group[half:], split_until)
            return
        for _, written in group:
            if written.cancelled():
                continue
            if failure:
                written.set_exception(failure)
            else:
                written.set_result(None)

    async def _try_writing(self, appends: Sequence[Append]) -> Exception | None:
        rows = [
            {"instance_id": append.instance_id, "seq": seq, "actor": actor, "move": move, "at": at}
            for append in appends
            for seq, actor, move, at in append.moves
        ]
        started = time.perf_counter()
        try:
            async with self._database.write() as connection:
                if rows:  # Never ON CONFLICT DO NOTHING: later moves would land on a rival's.
                    await connection.execute(_INSERT_MOVES, rows)
                for append in appends:
                    for statement in append.also:
                        await connection.execute(statement)
        except Exception as error:
            metrics.FAILED_COMMITS.labels(type(error).__name__).inc()
            return error  # It is raised in whoever waits; the writer itself must carry on.
        metrics.COMMIT_SECONDS.observe(time.perf_counter() - started)
        metrics.MOVES.inc(len(rows))
        return None


async def read_logs(
    connection: Queries, instance_ids: Collection[int]
) -> defaultdict[int, list[LoggedMove]]:
    logs: defaultdict[int, list[LoggedMove]] = defaultdict(list)
    for instance_id, *logged in await connection.execute(_LOGS, {"ids": list(instance_ids)}):
        logs[instance_id].append(LoggedMove(*logged))
    return logs
