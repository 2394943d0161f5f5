"""The move log, written by group commit: many games' moves share each trip to the disk."""

import asyncio
import time
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from sqlalchemy import Executable, bindparam, insert, select

from mahjong_engine.game import Seat
from mahjong_server.infra import metrics
from mahjong_server.infra.storage.database import Database
from mahjong_server.infra.storage.prepared import Prepared
from mahjong_server.infra.storage.queries import OnTheLoop, Queries
from mahjong_server.infra.storage.schema import moves

FLUSH_INTERVAL_S = 0.05
_HUNG_S = 5  # Trying its members one by one would wait as long again for each.
_COLUMNS = moves.c.keys()
_INSERT_MOVES = insert(moves)
_INSERT_IN_SQLITE = "INSERT INTO moves (instance_id, seq, actor, move, at) VALUES (?, ?, ?, ?, ?)"
_LOG = Prepared(select(moves).where(moves.c.instance_id == bindparam("id")).order_by(moves.c.seq))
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


class Write(NamedTuple):
    statement: Prepared
    values: Mapping[str, object]


class Append(NamedTuple):
    """Moves of one instance, and the writes that must land with them or not at all."""

    instance_id: int
    moves: Sequence[LoggedMove]
    also: Sequence[Executable | Write] = ()


class _Waiting(NamedTuple):
    appends: Sequence[Append]
    written: asyncio.Future[None]


class MoveLog:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._waiting: list[_Waiting] = []
        self._has_work = asyncio.Event()
        self._is_urgent = asyncio.Event()

    async def append(self, append: Append, *, at_once: bool = True) -> None:
        """Return once all are on disk. Raises `AlreadyWritten` or `DatabaseUnavailable`."""
        written = asyncio.get_running_loop().create_future()
        self._waiting.append(_Waiting([append], written))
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
            group, self._waiting = self._waiting, []
            await self._commit(group)
            with suppress(TimeoutError):
                await asyncio.wait_for(self._is_urgent.wait(), FLUSH_INTERVAL_S)

    async def _commit(self, group: Sequence[_Waiting]) -> None:
        started = time.monotonic()
        failure = await self._try_writing([each for appends, _ in group for each in appends])
        if failure and len(group) > 1 and time.monotonic() - started < _HUNG_S:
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
        rows = [(append.instance_id, *logged) for append in appends for logged in append.moves]
        writes = [write for append in appends for write in append.also]

        started = time.perf_counter()
        try:
            async with self._database.write() as connection:
                # Never ON CONFLICT DO NOTHING: a later move would land on a rival's earlier one.
                if isinstance(connection, OnTheLoop):
                    connection.driver.executemany(_INSERT_IN_SQLITE, rows)
                elif rows:
                    named = [dict(zip(_COLUMNS, row, strict=True)) for row in rows]
                    await connection.execute(_INSERT_MOVES, named)
                for write in writes:
                    if isinstance(write, Write):
                        await write.statement.run(connection, **write.values)
                    else:
                        await connection.execute(write)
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
    ids = list(instance_ids)
    rows = await (
        _LOG.run(connection, id=ids[0])
        if len(ids) == 1
        else connection.execute(_LOGS, {"ids": ids})
    )
    for instance_id, *logged in rows:
        logs[instance_id].append(LoggedMove(*logged))
    return logs
