"""Real servers on loopback: in a thread with a clock that the test turns, or as a process."""

import os
import subprocess
import sys
import threading
from contextlib import ExitStack
from datetime import datetime

import pytest
import uvicorn

from mahjong_engine.registry import SOLO_GAMES
from mahjong_server.app import create_app
from mahjong_server.infra.clock import to_ms
from mahjong_server.infra.settings import Settings
from mahjong_server.ops.serving.process import UVICORN_OPTIONS, listen
from tests.harness.deals import USUAL_DAY
from tests.harness.waiting import eventually
from tests.harness.wire import Wire

HOUR = 3_600_000
DAY = 24 * HOUR


class HandClock:
    def __init__(self):
        self.set(f"{USUAL_DAY}T12:00:00Z")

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
        app = create_app(Settings(**settings), clock)
        self._server = uvicorn.Server(uvicorn.Config(app, **UVICORN_OPTIONS))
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
