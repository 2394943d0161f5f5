"""From launch to a home screen that shows today's races, private server included.

The yardstick is a Python that only imports pygame, FastAPI and SQLAlchemy. Also timed is how soon
a brand-new server hands out its first daily.
"""

import compileall
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from benchmarks.servers import our_server
from mahjong_client.api import Client
from mahjong_client.local.preferences import PreferencesFile, SavedSignIn
from mahjong_client.local.private_server import PRIVATE, PrivateServer
from mahjong_client.local.session import ServerSession
from mahjong_engine.registry import SOLO_GAMES

_ROUNDS = 9
_IMPORTS = "import pygame, fastapi, sqlalchemy; print(flush=True)"
_GAME = """
import time
import mahjong_client.cli
from mahjong_client.commands.play import opened

with opened(None) as app:
    app.frame()
    print(flush=True)
    while not (cards := getattr(app.stack.top, "cards", [])) or not all(c.today for c in cards):
        app.frame()
        time.sleep(0.008)
    print(flush=True)
"""


def seconds_until_each_print(program: str, folder: str) -> list[float]:
    quiet = {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}
    settings = {**quiet, "PYGAME_HIDE_SUPPORT_PROMPT": "1", "MAHJONG_DATA_DIR": folder}
    command, started = [sys.executable, "-c", program], time.perf_counter()
    with subprocess.Popen(command, env=os.environ | settings, stdout=subprocess.PIPE) as process:
        assert process.stdout
        return [time.perf_counter() - started for _ in process.stdout]


def seconds_until_playable(game: str) -> float:
    started = time.perf_counter()
    with our_server() as server, Client(server.url) as client:
        client.join("Benchmark")
        client.start_daily(game=game)
        return time.perf_counter() - started


def sign_up(folder: Path) -> None:
    """As a first launch does, which also makes the database and deals the day."""
    private = PrivateServer(folder)
    session = ServerSession(PRIVATE, PreferencesFile(folder), private)
    session.switch_to(SavedSignIn(**session.client.join("Benchmark").model_dump()))
    for game in SOLO_GAMES:
        session.client.daily(game=game)
    private.stop()


def compile_as_pip_does() -> None:
    """The yardstick's packages come compiled, and a checkout may not have been."""
    for folder in ("art", "client", "engine", "migrations", "protocol", "server"):
        compileall.compile_dir(Path(__file__).parent.parent / folder, quiet=1)


def main() -> None:
    compile_as_pip_does()
    with tempfile.TemporaryDirectory() as folder:
        sign_up(Path(folder))
        rounds = [
            seconds_until_each_print(_GAME, folder) + seconds_until_each_print(_IMPORTS, folder)
            for _ in range(_ROUNDS)
        ]
    first_frame, home, imports = map(statistics.median, zip(*rounds, strict=True))
    for what, seconds in ("its first frame", first_frame), ("a home with both dailies", home):
        print(f"Launch to {what}: {seconds:.2f} s, {seconds / imports:.2f}× the imports")
    for name in SOLO_GAMES:
        times = [seconds_until_playable(name) for _ in range(_ROUNDS)]
        median, worst = statistics.median(times), max(times)
        print(f"A new server's first {name} daily: {median:.2f} s, and at worst {worst:.2f} s")


if __name__ == "__main__":
    main()
