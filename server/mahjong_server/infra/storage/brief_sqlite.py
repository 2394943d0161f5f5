"""Brief SQLite transactions, whose statements run on the event loop itself.

Looking up a row takes microseconds, and handing that to a thread costs ten times as much. Only
what can wait is kept off the loop: the commit, and another process's hold on the write lock.
"""

import asyncio
import sqlite3
import time
from collections import deque
from collections.abc import AsyncIterator, Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any, NamedTuple

from sqlalchemy import exc

from mahjong_server.infra.storage import checkpoints
from mahjong_server.infra.storage.engines import SQLITE_PATIENCE_S, blocking_sqlite
from mahjong_server.infra.storage.queries import OnTheLoop, Outcome, Work

_READER_PATIENCE_S = 1  # In WAL mode a reader waits only while a crashed log is recovered.
_LOOK_AGAIN_S = 0.005
_QUICK_COMMIT_S = 0.003
_TRY_WAITING_EVERY = 30
_COMMITS_A_SECOND_IN_A_RUSH = 40
_WAIT_FOR_COMPANY_S = 0.03


class _Request(NamedTuple):
    work: Work[Any]
    done: asyncio.Future[Any]


class BriefSqlite:
    def __init__(self, file: Path, turn_to_write: asyncio.Lock) -> None:
        self._file = file
        self._reader: OnTheLoop | None = None
        self._writer: OnTheLoop | None = None
        self._turn_to_write = turn_to_write
        self._committer = ThreadPoolExecutor(1, "mahjong-commit")
        self._slow_commits_in_a_row = 0
        self._checkpoints = checkpoints.Checkpoints(file, turn_to_write)
        self._waiting: list[_Request] = []
        self._writing: asyncio.Task[None] | None = None
        self._commit_times: deque[float] = deque(maxlen=_COMMITS_A_SECOND_IN_A_RUSH)

    def reader(self) -> OnTheLoop:
        """For use before anything else runs on the loop, so one connection can serve all."""
        # A connection forgets its cached pages whenever another commits, so the writer is quicker.
        if self._writer and not self._turn_to_write.locked():
            return self._writer
        if self._reader is None:
            self._reader = OnTheLoop(blocking_sqlite(self._file, _READER_PATIENCE_S).connect())
        return self._reader

    async def write(self, work: Work[Outcome], is_urgent: bool) -> Outcome:
        """All that wait for the writer go in one transaction, so a rush cannot build a queue."""
        loop = asyncio.get_running_loop()
        done: asyncio.Future[Outcome] = loop.create_future()
        self._waiting.append(_Request(work, done))
        if is_urgent or not self._is_in_a_rush():
            self._start_writing()
            return await done
        timer = loop.call_later(_WAIT_FOR_COMPANY_S, self._start_writing)
        outcome = await done
        timer.cancel()
        return outcome

    @asynccontextmanager
    async def alone(self) -> AsyncIterator[OnTheLoop]:
        """A transaction that is not shared, and so is never run again."""
        await asyncio.sleep(0)  # Nothing below need wait, and a loop of these would hold up moves.
        async with self._turn_to_write, self._transaction(is_wanted=lambda: True) as writer:
            yield writer

    async def close(self) -> None:
        self._start_writing()
        if self._writing:
            await asyncio.wait([self._writing])
        await self._checkpoints.finish()
        self._committer.shutdown()
        for connection in filter(None, (self._reader, self._writer)):
            connection.close()
        self._reader = self._writer = None

    def _is_in_a_rush(self) -> bool:
        times = self._commit_times
        return len(times) == times.maxlen and time.monotonic() - times[0] < 1

    def _start_writing(self) -> None:
        if self._writing is None or self._writing.done():
            self._writing = asyncio.create_task(self._write_all())

    async def _write_all(self) -> None:
        while self._waiting:
            async with self._turn_to_write:
                group, self._waiting = self._waiting, []
                await self._settle(group)

    async def _settle(self, group: Sequence[_Request]) -> None:
        try:
            async with self._transaction(lambda: _is_awaited(group)) as writer:
                outcomes = [await work(writer) for work, _ in group]
        except Exception as failure:
            is_an_outage = isinstance(failure, sqlite3.OperationalError | exc.OperationalError)
            for request in group:
                if len(group) > 1 and not is_an_outage:
                    await self._settle([request])
                elif not request.done.cancelled():
                    request.done.set_exception(failure)
        else:
            for (_, done), outcome in zip(group, outcomes, strict=True):
                if not done.cancelled():
                    done.set_result(outcome)

    @asynccontextmanager
    async def _transaction(self, is_wanted: Callable[[], bool]) -> AsyncIterator[OnTheLoop]:
        if self._writer is None:
            self._writer = OnTheLoop(blocking_sqlite(self._file, 0).connect())
            self._writer.driver.execute(checkpoints.FALLBACK)
        driver = self._writer.driver
        await _begin(driver, is_wanted)
        try:
            yield self._writer
            await self._commit(driver)
        except BaseException:
            driver.rollback()
            raise

    async def _commit(self, driver: sqlite3.Connection) -> None:
        """A quick disk is waited for, which is sooner than a busy loop would come back to it."""
        committing = self._committer.submit(_timed_commit, driver)
        # A commit that is not waited for also waits for Python, so only trying again can tell.
        is_hopeful = self._slow_commits_in_a_row % _TRY_WAITING_EVERY < 3
        try:
            took_s = committing.result(_QUICK_COMMIT_S if is_hopeful else 0)
        except TimeoutError:
            took_s = await _to_its_end(committing)
        self._slow_commits_in_a_row = (self._slow_commits_in_a_row + 1) * (took_s > _QUICK_COMMIT_S)
        self._checkpoints.count_commit()
        self._commit_times.append(time.monotonic())


def _timed_commit(driver: sqlite3.Connection) -> float:
    started = time.perf_counter()
    driver.commit()
    return time.perf_counter() - started


async def _to_its_end(committing: Future[float]) -> float:
    """Even when cancelled, or cancelled twice, since the thread has the connection until then."""
    ending = asyncio.wrap_future(committing)
    try:
        return await asyncio.shield(ending)
    except asyncio.CancelledError:
        await asyncio.wait([ending])
        raise
    finally:
        wait([committing])


def _is_awaited(group: Sequence[_Request]) -> bool:
    return not all(done.cancelled() for _, done in group)


async def _begin(driver: sqlite3.Connection, is_wanted: Callable[[], bool]) -> None:
    give_up_at = time.monotonic() + SQLITE_PATIENCE_S
    while True:
        try:
            driver.execute("BEGIN IMMEDIATE")
            return
        except sqlite3.OperationalError as error:
            is_busy = error.sqlite_errorcode & 0xFF == sqlite3.SQLITE_BUSY
            if not (is_busy and is_wanted() and time.monotonic() < give_up_at):
                raise
        await asyncio.sleep(_LOOK_AGAIN_S)
