"""Starting the processes that are measured."""

import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

import psutil

from benchmarks.databases import new_sqlite


class Serving(NamedTuple):
    url: str
    process: psutil.Process
    database_url: str = ""

    def cpu_seconds(self) -> float:
        times = self.process.cpu_times()
        return float(times.user + times.system)

    def resident_bytes(self) -> int:
        return int(self.process.memory_info().rss)


@contextmanager
def serving(*command: str, **environment: str) -> Iterator[Serving]:
    """Run a program whose first line of output ends with its address."""
    environment["MAHJONG_WEBHOOK_URL"] = ""  # A host's own must not announce a benchmark's games.
    with subprocess.Popen(
        command, env=os.environ | environment, stdout=subprocess.PIPE, text=True
    ) as process:
        try:
            assert process.stdout
            yield Serving(process.stdout.readline().split()[-1], psutil.Process(process.pid))
        finally:
            process.terminate()


@contextmanager
def server_on(database_url: str, requests_per_second: float = 0) -> Iterator[Serving]:
    """Requests have no limit unless one is given, since one address stands in for a crowd."""
    with serving(
        *(sys.executable, "-m", "mahjong_server", "serve", "--port", "0"),
        MAHJONG_DATABASE_URL=database_url,
        MAHJONG_LOG_LEVEL="warning",
        MAHJONG_SIGNUPS_PER_HOUR="1000",
        MAHJONG_REQUESTS_PER_SECOND=str(requests_per_second),
        # Moves sent in a burst must still be ranked, which costs more than being held.
        MAHJONG_REVIEW_RATE="1000000",
    ) as server:
        yield server._replace(database_url=database_url)


@contextmanager
def our_server() -> Iterator[Serving]:
    """On an empty SQLite file of its own."""
    with new_sqlite() as url, server_on(url) as server:
        yield server
