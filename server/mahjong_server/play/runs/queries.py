"""The queries that read and create runs."""

import math
import re
import secrets
from collections.abc import Collection, Iterator, Sequence
from contextlib import AbstractAsyncContextManager, nullcontext
from typing import Any, NamedTuple

from pydantic_core import to_json
from sqlalchemy import (
    ColumnElement,
    Connection,
    Row,
    Select,
    bindparam,
    func,
    insert,
    select,
    update,
)

from mahjong_engine.game import Setup
from mahjong_protocol.problems import Code
from mahjong_protocol.runs import Result
from mahjong_server.infra import limits
from mahjong_server.infra.clock import Clock
from mahjong_server.infra.problems import Problem
from mahjong_server.infra.shares import charge
from mahjong_server.infra.storage.database import Database
from mahjong_server.infra.storage.move_log import LoggedMove, insert_moves, read_logs
from mahjong_server.infra.storage.schema import dailies, instances, moves, players, results, runs
from mahjong_server.infra.storage.transaction import Transaction, in_batches
from mahjong_server.infra.turns import TurnsByKey, current_owner
from mahjong_server.infra.workers.worker import Worker
from mahjong_server.play.runs.ranking import Ranking
from mahjong_server.play.runs.record import RunRecord
from mahjong_server.play.runs.replaying import Replayer

_PUBLIC_ID = re.compile("[0-9a-f]{32}")
_RUNS = (
    select(
        runs,
        players.c.name.label("player_name"),
        players.c.is_bot,
        *instances.c["game", "rules_version", "setup", "created_at", "deadline", "round_id"],
        *dailies.c["day", "reveals_at"],
    )
    .select_from(runs.join(instances).join(players).outerjoin(dailies))
    .order_by(runs.c.id.desc())
)
_MOVE_COUNT = (
    select(func.coalesce(func.max(moves.c.seq), 0))
    .where(moves.c.instance_id == runs.c.id)
    .scalar_subquery()
    .label("move_count")
)
_MOVES_PER_READ = 4_000
_RUNS_PER_READ = 20
_BY_IDS = _RUNS.where(runs.c.id.in_(bindparam("ids", expanding=True)))
_BY_ID = _RUNS.where(runs.c.id == bindparam("id"))
_BY_PUBLIC_ID = _RUNS.where(runs.c.public_id == bindparam("id"))
_OWN = runs.c.player_id == bindparam("player_id")
_RANKED_ATTEMPT = _RUNS.where(_OWN, runs.c.daily_id == bindparam("daily_id"), runs.c.ranked)
_COUNT_OPEN = (
    select(func.count())
    .select_from(runs.join(instances))
    .where(_OWN, instances.c.deadline.is_not(None))
)
_COUNT_SOCKET = (
    update(runs)
    .where(runs.c.id == bindparam("taken"))
    .values(sockets=runs.c.sockets + 1, heard_at=bindparam("heard"), connected_at=bindparam("now"))
    .returning(runs.c.sockets)
)
_SOCKETS_AND_DEADLINES = (
    select(runs.c.id, runs.c.sockets, instances.c.deadline)
    .select_from(runs.join(instances))
    .where(runs.c.id.in_(bindparam("ids", expanding=True)))
)
_RESULT = select(results).where(results.c.run_id == bindparam("id"))
_INSERT_INSTANCE = insert(instances).returning(instances.c.id)
_INSERT_RUN = insert(runs)


class NewRun(NamedTuple):
    player_id: int
    game: str
    rules_version: int
    setup: Setup
    mode: str
    created_at: int
    deadline: int
    ranked: bool = False
    daily_id: int | None = None
    seed: str | None = None
    clock_starts_by: int | None = None
    round_id: int | None = None
    heard_at: int | None = None
    retry_of: str | None = None


class RunQueries:
    """Runs that are read to be played on come already replayed, so a session starts at no cost."""

    def __init__(self, database: Database, ranking: Ranking, worker: Worker | None = None) -> None:
        self._replayer = Replayer(worker)
        self._turns = TurnsByKey(1)
        self._ranking = ranking
        self._database = database

    async def by_id(self, run_id: int) -> RunRecord:
        async with self._askers_turn():
            return await self._replayer.replayed(_the_run(await self._look_up(_BY_ID, id=run_id)))

    async def by_ids(self, run_ids: Collection[int]) -> list[RunRecord]:
        return await self._replayed(await self.all_to_show(run_ids))

    async def all_to_show(self, run_ids: Collection[int]) -> list[RunRecord]:
        return await self._find(runs.c.id.in_(run_ids), limit=None)

    async def of_round(self, round_id: int) -> list[RunRecord]:
        return await self._replayed(await self._find(instances.c.round_id == round_id, limit=None))

    async def by_public_id(self, public_id: str) -> RunRecord:
        async with self._askers_turn():
            return await self._replayer.replayed(await self.to_show(public_id))

    async def to_show(self, public_id: str) -> RunRecord:
        is_possible = _PUBLIC_ID.fullmatch(public_id)
        return _the_run(await self._look_up(_BY_PUBLIC_ID, id=public_id) if is_possible else [])

    async def ranked_attempt(self, player_id: int, daily_id: int) -> RunRecord | None:
        found = await self._look_up(_RANKED_ATTEMPT, player_id=player_id, daily_id=daily_id)
        return found[0] if found else None

    async def of_player(
        self,
        player_id: int,
        limit: int,
        *,
        game: str | None = None,
        is_open: bool | None = None,
        ranked: bool | None = None,
        before: int | None = None,
    ) -> list[RunRecord]:
        """The newest first. Long runs make the list shorter than `limit`, but never empty."""
        where = [runs.c.player_id == player_id]
        if before is not None:
            where.append(runs.c.id < before)
        if game is not None:
            where.append(instances.c.game == game)
        if is_open is not None:
            has_deadline = instances.c.deadline.is_not(None)
            where.append(has_deadline if is_open else ~has_deadline)
        if ranked is not None:
            where.append(runs.c.ranked == ranked)
        async with self._askers_turn():
            return await self._find(*where, limit=limit, most_bytes=limits.LISTED_RUNS_BYTES)

    async def count_open(self, player_id: int) -> int:
        async with self._database.read() as connection:
            counted = await connection.execute(_COUNT_OPEN, {"player_id": player_id})
            return int(counted.scalar_one())

    async def overdue(self, now: int, limit: int) -> list[RunRecord]:
        due = select(instances.c.id).where(instances.c.deadline <= now)
        return await self._sweep(runs.c.id.in_(due), limit=limit)

    async def unheard_since(self, instant: int, limit: int) -> list[RunRecord]:
        return await self._sweep(runs.c.heard_at < instant, limit=limit)

    async def mark_heard(self, run_ids: Sequence[int], at: int) -> None:
        async with self._database.write() as connection:
            for some in in_batches(run_ids):
                heard = update(runs).where(runs.c.id.in_(some))
                await connection.execute(heard.values(heard_at=at))

    async def stop_listening(self, record: RunRecord) -> None:
        """Marks a run as having no socket, unless another has come since it was read."""
        unchanged = update(runs).filter_by(id=record.id, sockets=record.sockets)
        async with self._database.write() as connection:
            await connection.execute(unchanged.values(heard_at=None))

    async def sockets_and_deadlines(
        self, run_ids: Sequence[int]
    ) -> dict[int, tuple[int, int | None]]:
        """One or the other changes when another process takes a run or ends it."""
        async with self._database.read() as connection:
            rows = await connection.execute(_SOCKETS_AND_DEADLINES, {"ids": run_ids})
        return {run_id: (sockets, deadline) for run_id, sockets, deadline in rows}

    async def result_of(self, run_id: int) -> Result:
        async with self._database.read() as connection:
            return await self._read_result(connection, run_id)

    async def _sweep(self, *where: ColumnElement[Any], limit: int) -> list[RunRecord]:
        """The shortest first, and one long run at most, so that others' are not kept waiting."""
        found = await self._find(
            *where, limit=limit, most_bytes=limits.LISTED_RUNS_BYTES, shortest_first=True
        )
        long = [record for record in found if record.is_long]
        return await self._replayed([record for record in found if not record.is_long] + long[:1])

    async def _replayed(self, records: Sequence[RunRecord]) -> list[RunRecord]:
        return [await self._replayer.replayed(record) for record in records]

    async def _find(
        self,
        *where: ColumnElement[Any],
        limit: int | None,
        most_bytes: float = math.inf,
        shortest_first: bool = False,
    ) -> list[RunRecord]:
        """It stops with the run that takes it past `most_bytes`."""
        listing = _RUNS.with_only_columns(runs.c.id, _MOVE_COUNT).where(*where).limit(limit)
        found: list[RunRecord] = []
        async with self._database.read() as connection:
            listed = list(await connection.execute(listing))
            if shortest_first:
                listed.sort(key=lambda row: row.move_count)
            for run_ids in _in_reads(listed):
                rows = await connection.execute(_BY_IDS, {"ids": run_ids})
                for record in await self._as_records(connection, rows.all()):
                    found.append(record)
                    most_bytes -= record.size + len(to_json(record.setup))
                    if most_bytes < 0:
                        return found
        return found

    def _askers_turn(self) -> AbstractAsyncContextManager[None]:
        """Or one player's sockets could take every connection to the database."""
        owner = current_owner()
        return nullcontext() if owner is None else self._turns.turn(owner)

    async def _look_up(self, one_run: Select[*tuple[Any, ...]], **key: object) -> list[RunRecord]:
        async with self._database.read() as connection:
            rows = await connection.execute(one_run, key)
            return await self._as_records(connection, rows.all())

    async def _as_records(
        self, connection: Transaction, rows: Sequence[Row[Any]]
    ) -> list[RunRecord]:
        if not rows:
            return []
        logs = await read_logs(connection, [row.id for row in rows])
        closed = [row.id for row in rows if row.deadline is None]
        ended = {run_id: await self._read_result(connection, run_id) for run_id in closed}
        charge(sum(map(len, logs.values())) / limits.MOVES_READ_PER_REQUEST)
        return [RunRecord(**r._asdict(), log=logs[r.id], result=ended.get(r.id)) for r in rows]

    async def _read_result(self, connection: Transaction, run_id: int) -> Result:
        row = (await connection.execute(_RESULT, {"id": run_id})).one()
        is_ranked = row.status == "ranked"
        return result_from(row, await self._ranking.rank_of(connection, row) if is_ranked else None)


def _in_reads(listed: Sequence[Row[int, int]]) -> Iterator[list[int]]:
    """Short runs are read several at a time, and a long one alone."""
    run_ids: list[int] = []
    total = 0
    for run_id, move_count in listed:
        if run_ids and (total + move_count > _MOVES_PER_READ or len(run_ids) == _RUNS_PER_READ):
            yield run_ids
            run_ids, total = [], 0
        run_ids.append(run_id)
        total += move_count
    if run_ids:
        yield run_ids


def _the_run(found: list[RunRecord]) -> RunRecord:
    if not found:
        raise Problem(Code.NO_SUCH_RUN, "There is no such run.")
    return found[0]


def insert_run(new: NewRun, connection: Connection) -> int:
    values = new._asdict()
    instance = {name: values.pop(name) for name in new._fields if name in instances.c}
    run_id: int = connection.execute(_INSERT_INSTANCE, instance).scalar_one()
    connection.execute(_INSERT_RUN, values | {"id": run_id, "public_id": secrets.token_hex(16)})
    return run_id


def create_run(new: NewRun, log: Sequence[LoggedMove], connection: Connection) -> RunRecord:
    """A constraint refuses a second ranked attempt."""
    run_id = insert_run(new, connection)
    insert_moves(connection, [(run_id, *logged) for logged in log])
    row = connection.execute(_BY_ID, {"id": run_id}).one()
    return RunRecord(**row._asdict(), log=log, result=None)


def restart_clock(record: RunRecord, since: int, clock: Clock, connection: Connection) -> int:
    """Take the time `since` off the clock of a run that nobody has opened. Returns how much."""
    assert record.clock_starts_by is not None
    waited = clock() - since
    later = {
        "clock_starts_by": record.clock_starts_by + waited,
        "heard_at": runs.c.heard_at + waited,
    }
    unopened = update(runs).filter_by(id=record.id, sockets=0)
    return waited if connection.execute(unopened.values(later)).rowcount else 0


def count_socket(run_id: int, can_pause: bool, clock: Clock, connection: Connection) -> int:
    """The number of the socket that is taking this run."""
    now = clock()
    asked = {"taken": run_id, "now": now, "heard": now if can_pause else None}
    return int(connection.scalar(_COUNT_SOCKET, asked))


def result_from(row: Row[Any], rank: int | None = None) -> Result:
    return Result(
        status=row.status,
        ended=row.ended,
        score=row.score,
        elapsed_ms=row.elapsed_ms,
        rank=rank,
        **row.details,
    )
