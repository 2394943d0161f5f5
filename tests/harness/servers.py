"""Real servers on loopback: in a thread with a clock that the test turns, or as a process."""

import asyncio
import os
import pickle
import subprocess
import sys
import threading
from contextlib import ExitStack
from datetime import datetime
from hashlib import sha256
from itertools import count
from types import SimpleNamespace

import pytest
import uvicorn
from filelock import FileLock

from mahjong_engine.registry import SOLO_GAMES
from mahjong_server.app import create_app
from mahjong_server.clock import to_ms
from mahjong_server.operating.serving import listen, uvicorn_config
from mahjong_server.settings import Settings
from tests.harness.waiting import eventually
from tests.harness.wire import Wire

HOUR = 3_600_000
DAY = 24 * HOUR


class HandClock:
    def __init__(self):
        self.set("2026-03-02T12:00:00Z")

    def __call__(self):
        return self.now

    def set(self, instant):
        self.now = to_ms(datetime.fromisoformat(instant))

    def advance(self, ms):
        self.now += ms


class ThreadServer(Wire):
    def __init__(self, clock, port=0, **settings):
        listener = listen("127.0.0.1", port)
        super().__init__(listener.getsockname()[1])
        self.database_url = settings["database_url"]
        self._server = uvicorn.Server(uvicorn_config(create_app(Settings(**settings), clock)))
        self._thread = threading.Thread(target=self._server.run, args=([listener],), daemon=True)
        self._thread.start()
        eventually(lambda: self._server.started)
        for game in SOLO_GAMES:  # Today is dealt before the test can turn the clock.
            self.get(f"/dailies/{game}/today")

    def stop(self):
        self.http.close()
        self._server.should_exit = True
        self._thread.join()


class ProcessServer(Wire):
    def __init__(self, *arguments, **settings):
        self._arguments = arguments
        self._settings = {f"MAHJONG_{name.upper()}": str(v) for name, v in settings.items()}
        self.port = 0
        self.start()
        super().__init__(self.port)

    def start(self):
        command = [sys.executable, "-m", "mahjong_server", "serve", "--port", str(self.port)]
        self.process = subprocess.Popen(
            [*command, *self._arguments],
            env=os.environ | self._settings,
            stdout=subprocess.PIPE,
            text=True,
        )
        with self.process.stdout as announcement:
            self.port = int(announcement.readline().rsplit(":", 1)[1])

    def kill(self):
        self.process.kill()
        self.process.wait()

    def stop(self):
        self.http.close()
        self.process.terminate()
        self.process.wait()


@pytest.fixture
def clock():
    return HandClock()


@pytest.fixture
def running():
    """Stops a server when the test ends."""
    with ExitStack() as stack:

        def keep(server):
            stack.callback(server.stop)
            return server

        yield keep


@pytest.fixture
def start_server(database_url, clock, running):
    return lambda **settings: running(ThreadServer(clock, database_url=database_url, **settings))


@pytest.fixture
def server(start_server):
    return start_server()


@pytest.fixture(autouse=True)
def _repeatable_deals(monkeypatch, tmp_path_factory):
    """Servers in this process draw the same seeds in every test.

    A few real decks in a hundred end within thirty moves, which would fail tests by chance.
    Each certified deal is found once, by the real solver, and shared by all tests.
    """
    numbers, races = count(), count()
    shelf = tmp_path_factory.getbasetemp()
    shelf = shelf.parent if "PYTEST_XDIST_WORKER" in os.environ else shelf

    async def draw_certified(_, certify, *arguments):
        name = f"{certify.__qualname__} {arguments or next(races)}"
        return await asyncio.to_thread(_certified, shelf / name, certify, arguments)

    def token_hex(size):
        return sha256(f"test {next(numbers)}".encode()).hexdigest()[: 2 * size]

    monkeypatch.setattr("mahjong_server.games.secrets", SimpleNamespace(token_hex=token_hex))
    monkeypatch.setattr("mahjong_server.games.draw_certified", draw_certified)


def _certified(file, certify, arguments):
    with FileLock(f"{file}.lock"):
        if not file.exists():
            seeds = (sha256(f"{file.name} {n}".encode()).hexdigest()[:32] for n in count())
            found = next(deal for seed in seeds if (deal := certify(seed, *arguments)))
            file.write_bytes(pickle.dumps(found))
        return pickle.loads(file.read_bytes())
