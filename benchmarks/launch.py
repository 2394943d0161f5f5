"""From launch to a home screen that shows today's races, private server included.

The yardstick is a Python that only imports pygame, FastAPI and SQLAlchemy. Also timed is how soon
a brand-new server hands out its first daily.
"""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from benchmarks.servers import our_server
from mahjong_client.api import Client
from mahjong_client.preferences import PreferencesFile, SignIn
from mahjong_client.private_server import PRIVATE, PrivateServer
from mahjong_client.session import Session
from mahjong_engine.registry import SOLO_GAMES

_ROUNDS = 9
_IMPORTS = "import pygame, fastapi, sqlalchemy; print(flush=True)"
_GAME = """
import time
import mahjong_client.cli
from mahjong_client.commands.window import opened

with opened(None) as app:
    while not (cards := getattr(app.stage.scene, "cards", [])) or not all(c.today for c in cards):
        app.frame()
        time.sleep(0.008)
    print(flush=True)
"""


def seconds_until_it_prints(program: str, folder: str) -> float:
    quiet = {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}
    settings = {**quiet, "PYGAME_HIDE_SUPPORT_PROMPT": "1", "MAHJONG_DATA_DIR": folder}
    command, started = [sys.executable, "-c", program], time.perf_counter()
    with subprocess.Popen(command, env=os.environ | settings, stdout=subprocess.PIPE) as process:
        assert process.stdout
        assert process.stdout.readline()
        return time.perf_counter() - started


def seconds_until_playable(game: str) -> float:
    started = time.perf_counter()
    with our_server() as server, Client(server.url) as client:
        client.join("Benchmark")
        client.start_daily(game=game)
        return time.perf_counter() - started


def sign_up(folder: Path) -> None:
    """As a first launch does, which also makes the database and deals the day."""
    private = PrivateServer(folder)
    session = Session(PRIVATE, PreferencesFile(folder), private)
    session.switch_to(SignIn(**session.client.join("Benchmark").model_dump()))
    for game in SOLO_GAMES:
        session.client.daily(game=game)
    private.stop()


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        sign_up(Path(folder))
        pairs = [
            (seconds_until_it_prints(_GAME, folder), seconds_until_it_prints(_IMPORTS, folder))
            for _ in range(_ROUNDS)
        ]
    game, imports = map(statistics.median, zip(*pairs, strict=True))
    print(f"Launch to home: {game:.2f} s, the imports: {imports:.2f} s: {game / imports:.2f}×")
    for name in SOLO_GAMES:
        times = [seconds_until_playable(name) for _ in range(_ROUNDS)]
        median, worst = statistics.median(times), max(times)
        print(f"A new server's first {name} daily: {median:.2f} s, and at worst {worst:.2f} s")


if __name__ == "__main__":
    main()
