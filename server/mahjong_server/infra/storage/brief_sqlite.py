"""Brief SQLite transactions, whose statements run on the event loop itself.

Looking up a row takes microseconds, and handing that to a thread costs ten times as much. Only
what can wait is kept off the loop: the commit, and another process's hold on the write lock.
"""

import asyncio
import sqlite3
import time
from collections.abc import AsyncIterator, Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import asynccontextmanager
from pathlib import Path

from mahjong_server.infra.storage import checkpoints
from mahjong_server.infra.storage.engines import SQLITE_PATIENCE_S, blocking_sqlite
from mahjong_server.infra.storage.queries import OnTheLoop

_READER_PATIENCE_S = 1  # In WAL mode a reader waits only while a crashed log is recovered.
_LOOK_AGAIN_S = 0.005
_QUICK_COMMIT_S = 0.003
_TRY_WAITING_EVERY = 30


class BriefSqlite:
    def __init__(self, file: Path, turn_to_write: asyncio.Lock) -> None:
        self._file = file
        self._reader: OnTheLoop | None = None
        self._writer: OnTheLoop | None = None
        self._turn_to_write = turn_to_write
        self._committer = ThreadPoolExecutor(1, "mahjong-commit")
        self._slow_commits_in_a_row = 0
        self._checkpoints = checkpoints.Checkpoints(file, turn_to_write)

    def reader(self) -> OnTheLoop:
        """For use before anything else runs on the loop, so one connection can serve all."""
        # A connection forgets its cached pages whenever another commits, so the writer is quicker.
        if self._writer and not self._turn_to_write.locked():
            return self._writer
        if self._reader is None:
            self._reader = OnTheLoop(blocking_sqlite(self._file, _READER_PATIENCE_S).connect())
        return self._reader

    @asynccontextmanager
    async def alone(self) -> AsyncIterator[OnTheLoop]:
        """A transaction that is not shared, and so is never run again."""
        await asyncio.sleep(0)  # Nothing below need wait, and a loop of these would hold up moves.
        async with self._turn_to_write, self._transaction(is_wanted=lambda: True) as writer:
            yield writer

    async def close(self) -> None:
        await self._checkpoints.finish()
        self._committer.shutdown()
        for connection in filter(None, (self._reader, self._writer)):
            connection.close()
        self._reader = self._writer = None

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
