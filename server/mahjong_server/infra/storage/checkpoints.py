"""Copying SQLite's write-ahead log into the database, beside the writer.

Left to itself SQLite does this inside a commit, and every result waits tens of milliseconds.
"""

import asyncio
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from pathlib import Path

FALLBACK = "PRAGMA wal_autocheckpoint=16000"
"""For the writer, in case this falls behind."""
_COMMITS_BETWEEN = 150
_PASSES_TO_CATCH_UP = 3


class Checkpoints:
    def __init__(self, file: Path, turn_to_write: asyncio.Lock) -> None:
        self._file = file
        self._turn_to_write = turn_to_write
        self._thread = ThreadPoolExecutor(1, "mahjong-checkpoint")  # A shared one could be busy.
        self._commits = 0
        self._copying: asyncio.Task[None] | None = None

    def count_commit(self) -> None:
        self._commits += 1
        if self._commits >= _COMMITS_BETWEEN and (not self._copying or self._copying.done()):
            self._commits, self._copying = 0, asyncio.create_task(self._copy_all())

    async def finish(self) -> None:
        if self._copying:
            await asyncio.wait([self._copying])
        self._thread.shutdown()

    async def _copy_all(self) -> None:
        """The log starts afresh only once all is copied, so the writer waits for the last."""
        in_a_thread = asyncio.get_running_loop().run_in_executor
        with suppress(sqlite3.Error):  # The log is as safe a place, and commits report a bad disk.
            await in_a_thread(self._thread, self._copy, _PASSES_TO_CATCH_UP)
            async with self._turn_to_write:
                await in_a_thread(self._thread, self._copy, 1)

    def _copy(self, times: int) -> None:
        with closing(sqlite3.connect(self._file, timeout=0)) as connection:
            connection.execute("PRAGMA fullfsync=ON")
            for _ in range(times):
                connection.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchall()
