"""The move log, written by group commit: many games' moves share each trip to the disk."""

import asyncio
import time
from collections import defaultdict
from collections.abc import Collection, Sequence
from typing import NamedTuple

from sqlalchemy import Executable, insert, select
from sqlalchemy.ext.asyncio import AsyncConnection

from mahjong_engine.game import Seat
from mahjong_server import metrics
from mahjong_server.storage.database import Database
from mahjong_server.storage.schema import moves

_PAUSE_BETWEEN_COMMITS_S = 0.01
_INSERT_MOVES = insert(moves)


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


class MoveLog:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._waiting: list[tuple[Append, asyncio.Future[None]]] = []
        self._has_work = asyncio.Event()

    async def append(self, append: Append) -> None:
        """Return once it is on disk. Raises `AlreadyWritten` or `DatabaseUnavailable`."""
        written = asyncio.get_running_loop().create_future()
        self._waiting.append((append, written))
        self._has_work.set()
        await written

    async def write_forever(self) -> None:
        while True:
            await self._has_work.wait()
            self._has_work.clear()
            group, self._waiting = self._waiting, []
            await self._commit(group)
            await asyncio.sleep(_PAUSE_BETWEEN_COMMITS_S)

    async def _commit(self, group: Sequence[tuple[Append, asyncio.Future[None]]]) -> None:
        failure = await self._try_writing([append for append, _ in group])
        if failure and len(group) > 1:
            # One instance's conflict must not cost the others their moves.
            for member in group:
                await self._commit([member])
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
                # Never ON CONFLICT DO NOTHING: a later move would land on a rival's earlier one.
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
    connection: AsyncConnection, instance_ids: Collection[int]
) -> defaultdict[int, list[LoggedMove]]:
    query = select(moves).where(moves.c.instance_id.in_(instance_ids))
    logs: defaultdict[int, list[LoggedMove]] = defaultdict(list)
    for instance_id, *logged in await connection.execute(query.order_by(*moves.primary_key)):
        logs[instance_id].append(LoggedMove(*logged))
    return logs
