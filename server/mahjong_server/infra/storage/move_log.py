"""The move log, written by group commit: many games' moves share each trip to the disk."""

import asyncio
import time
from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from typing import Any, NamedTuple, TypeAlias, cast

from pydantic_core import from_json, to_json
from sqlalchemy import Connection, Executable, Text, bindparam, func, select, text

from mahjong_server.infra import metrics
from mahjong_server.infra.storage.database import Database, DatabaseUnavailable
from mahjong_server.infra.storage.live_tokens import SignedOut, dead_tokens
from mahjong_server.infra.storage.schema import moves
from mahjong_server.infra.storage.stored_log import LoggedMove as LoggedMove
from mahjong_server.infra.storage.stored_log import StoredLog
from mahjong_server.infra.storage.transaction import Outcome, RowWrite, Transaction, write_rows
from mahjong_server.infra.turns import let_others_run

FLUSH_INTERVAL_S = 0.05
"""The pause after each commit, in which the next one's moves gather."""
_SPLITTING_TIMEOUT_S = 5
# The rows go as one JSON value: row by row, SQLite's thread would wait for Python after each.
# Never ON CONFLICT DO NOTHING: a later move would land on a rival's earlier one.
_INSERT_MOVES = {
    "sqlite": text(
        """INSERT INTO moves (instance_id, seq, actor, move, at)
        SELECT json_extract(value, '$[0]'), json_extract(value, '$[1]'),
               json_extract(value, '$[2]'), json_extract(value, '$[3]'), json_extract(value, '$[4]')
        FROM json_each(:rows)"""
    ),
    "postgresql": text(
        """INSERT INTO moves (instance_id, seq, actor, move, at)
        SELECT (value->>0)::bigint, (value->>1)::int,
               (value->>2)::int, value->>3, (value->>4)::bigint
        FROM json_array_elements(CAST(:rows AS text)::json)"""
    ),
}
# And they come back as one for each column, for the same reason.
_LOGS = {
    dialect: select(
        moves.c.instance_id,
        *(gathered(column).cast(Text) for column in moves.c["seq", "actor", "move", "at"]),
    )
    .where(moves.c.instance_id.in_(bindparam("ids", expanding=True)))
    .group_by(moves.c.instance_id)
    for dialect, gathered in {"sqlite": func.json_group_array, "postgresql": func.json_agg}.items()
}

Write: TypeAlias = RowWrite | Executable | Callable[[Connection], object]
"""A group's rows are written first. A function is for a write that depends on what is stored."""


class MoveAppend(NamedTuple):
    """Moves of one instance, and the writes that must land with them or not at all."""

    instance_id: int
    moves: Sequence[LoggedMove]
    also: Sequence[Write] = ()
    token_hash: str | None = None
    """That of the socket which sent them. Nothing is stored once it has stopped working."""


class _QueuedWrite(NamedTuple):
    work: MoveAppend | Callable[[Connection], object]
    done: asyncio.Future[Any]


class MoveLog:
    """Its methods return once their work is on disk, and raise what `Database.write` does."""

    def __init__(self, database: Database) -> None:
        self.failed_appends = 0
        """How often the database has failed with moves in hand."""
        self._database = database
        self._queue: list[_QueuedWrite] = []
        self._has_work = asyncio.Event()
        self._is_urgent = asyncio.Event()

    async def append(self, append: MoveAppend, *, at_once: bool = True) -> None:
        """Raises `SignedOut` if the token has stopped working."""
        if not await self._enqueue(append, at_once):
            raise SignedOut

    async def share_commit(self, work: Callable[[Connection], Outcome]) -> Outcome:
        """For the small writes that every run makes. If its group fails, `work` is run again."""
        return cast(Outcome, await self._enqueue(work, at_once=True))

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

    def _enqueue(
        self, work: MoveAppend | Callable[[Connection], object], at_once: bool
    ) -> asyncio.Future[Any]:
        done = asyncio.get_running_loop().create_future()
        self._queue.append(_QueuedWrite(work, done))
        self._has_work.set()
        if at_once:
            self.flush_now()
        return done

    async def _commit(self, group: Sequence[_QueuedWrite], split_until: float) -> None:
        try:
            outcomes = await self._write(group)
        except Exception as failure:
            metrics.FAILED_COMMITS.labels(type(failure).__name__).inc()
            if isinstance(failure, DatabaseUnavailable):
                self.failed_appends += any(isinstance(work, MoveAppend) for work, _ in group)
            half, is_late = len(group) // 2, time.monotonic() > split_until
            if half and _may_be_one_members_fault(failure) and not is_late:
                # One instance's conflict must not cost the others their moves.
                await self._commit(group[:half], split_until)
                await self._commit(group[half:], split_until)
                return
            if half and not isinstance(failure, DatabaseUnavailable):
                failure = DatabaseUnavailable("a write in the same commit failed")
            for _, done in group:
                if not done.done():
                    done.set_exception(failure)
        else:
            for (_, done), outcome in zip(group, outcomes, strict=True):
                if not done.done():
                    done.set_result(outcome)

    async def _write(self, group: Sequence[_QueuedWrite]) -> list[object]:
        appends = [work for work, _ in group if isinstance(work, MoveAppend)]

        def write_all(connection: Connection) -> tuple[int, list[object]]:
            dead = dead_tokens({each.token_hash for each in appends if each.token_hash}, connection)
            allowed = [append for append in appends if append.token_hash not in dead]
            rows = [(append.instance_id, *logged) for append in allowed for logged in append.moves]
            insert_moves(connection, rows)
            _write_beside_moves(connection, [write for each in allowed for write in each.also])
            return len(rows), [
                work.token_hash not in dead if isinstance(work, MoveAppend) else work(connection)
                for work, _ in group
            ]

        with metrics.COMMIT_SECONDS.time():
            async with self._database.write() as connection:
                move_count, outcomes = await connection.run_sync(write_all)
        metrics.MOVES.inc(move_count)
        return outcomes


def insert_moves(connection: Connection, rows: Sequence[tuple[object, ...]]) -> None:
    """Each row is an instance's id, and then the fields of a `LoggedMove`."""
    if rows:
        connection.execute(_INSERT_MOVES[connection.dialect.name], {"rows": to_json(rows).decode()})


def _write_beside_moves(connection: Connection, writes: Sequence[Write]) -> None:
    write_rows(connection, (write for write in writes if isinstance(write, RowWrite)))
    for write in writes:
        if isinstance(write, Executable):
            connection.execute(write)
        elif callable(write):
            write(connection)


def _may_be_one_members_fault(failure: Exception) -> bool:
    """Not if connecting failed, nor if the commit did: that may have landed after all."""
    names_a_statement = getattr(failure.__cause__, "statement", None) is not None
    return names_a_statement or not isinstance(failure, DatabaseUnavailable)


async def read_logs(
    connection: Transaction, instance_ids: Collection[int]
) -> defaultdict[int, StoredLog]:
    logs: defaultdict[int, StoredLog] = defaultdict(StoredLog)
    query = _LOGS[connection.dialect.name]
    for instance_id, *columns in await connection.execute(query, {"ids": list(instance_ids)}):
        await let_others_run()
        logs[instance_id] = StoredLog(*map(from_json, columns))
    return logs
