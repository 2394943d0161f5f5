"""Starting the processes that are measured."""

import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

import psutil


class Serving(NamedTuple):
    url: str
    process: psutil.Process

    def cpu_seconds(self) -> float:
        times = self.process.cpu_times()
        return float(times.user + times.system)


@contextmanager
def serving(*module: str, **environment: str) -> Iterator[Serving]:
    """Run a module whose first line of output ends with its address."""
    command = [sys.executable, "-m", *module]
    with subprocess.Popen(
        command, env=os.environ | environment, stdout=subprocess.PIPE, text=True
    ) as process:
        try:
            assert process.stdout
            yield Serving(process.stdout.readline().split()[-1], psutil.Process(process.pid))
        finally:
            process.terminate()


@contextmanager
def our_server() -> Iterator[Serving]:
    with (
        tempfile.TemporaryDirectory() as folder,
        serving(
            *("mahjong_server", "serve", "--port", "0"),
            MAHJONG_DATABASE_URL=f"sqlite:///{folder}/bench.db",
            MAHJONG_SIGNUPS_PER_HOUR="0",
            MAHJONG_LOG_LEVEL="warning",
        ) as server,
    ):
        yield server
