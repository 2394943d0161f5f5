"""From a restart's key or tap to the next try's painted board, in the window and on the page.

Each restart comes in the middle of a try, which is the slower case: the server must end it first.
"""

import os
import shutil
import statistics
import sys
import tempfile
import time
from collections.abc import Iterator

os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy", PYGAME_HIDE_SUPPORT_PROMPT="1")

import pygame
from playwright.sync_api import sync_playwright

from benchmarks.fingers import PHONE, Fingers
from benchmarks.servers import our_server
from mahjong_client.api import Client
from mahjong_client.app import App
from mahjong_client.commands.play import opened
from mahjong_client.screens.play.tries import TryScreen
from mahjong_engine.registry import RECORD_GAMES
from mahjong_protocol import API_PREFIX

_GAME = RECORD_GAMES[0]
_RESTARTS = 30
_TARGET_MS = 200
_PLAYING_S = 0.5
_FRAME_S = 1 / 120
# The page marks each board as playable once it has been painted.
_NOTE_TOUCHES = "addEventListener('touchend', (event) => { window.liftedAt = event.timeStamp; })"
_SINCE_TOUCH = "(count) => performance.getEntriesByName('playable')[count]?.startTime - liftedAt"


def next_try(app: App, earlier: TryScreen | None) -> TryScreen:
    while True:
        app.frame()
        if isinstance(top := app.stack.top, TryScreen) and top is not earlier:
            return top
        time.sleep(_FRAME_S)


def in_the_window(url: str) -> Iterator[float]:
    with tempfile.TemporaryDirectory() as folder:
        os.environ["MAHJONG_DATA_DIR"] = folder
        with opened(url) as app:
            while not hasattr(app.context, "session"):
                app.frame()
                time.sleep(0.05)
            app.context.session.client.join("Window")
            app.window.native.size = 1280, 800
            app.navigator.open_try(_GAME)
            screen = next_try(app, None)
            for _ in range(_RESTARTS):
                screen.live.play("a1b1")
                time.sleep(_PLAYING_S)
                app.frame()
                started = time.perf_counter()
                for kind in pygame.KEYDOWN, pygame.KEYUP:
                    pygame.event.post(pygame.Event(kind, key=pygame.K_r, mod=0, scancode=0))
                screen = next_try(app, screen)
                yield 1000 * (time.perf_counter() - started)


def on_the_page(url: str) -> Iterator[float]:
    if not (chromium := shutil.which("chromium")):
        sys.exit("This benchmark needs chromium on the PATH.")
    with Client(url) as client, sync_playwright() as playwright:
        signed_in = {"Authorization": f"Bearer {client.join('Page').token}"}
        flags = ["--disable-background-networking"]
        page = playwright.chromium.launch(executable_path=chromium, args=flags).new_page(**PHONE)
        page.request.put(f"{url}{API_PREFIX}/me/cookie", headers=signed_in)
        page.goto(f"{url}/play/{_GAME}")
        page.evaluate(_NOTE_TOUCHES)
        for count in range(1, _RESTARTS + 1):
            Fingers(page).swipe("a1b1")
            time.sleep(_PLAYING_S)
            page.get_by_role("button", name="Restart").tap()
            time.sleep(_PLAYING_S)  # So that asking takes nothing from what is measured.
            while not (ms := page.evaluate(_SINCE_TOUCH, count)) > 0:
                time.sleep(_PLAYING_S)
            yield ms


def main() -> None:
    with our_server() as server:
        with Client(server.url) as client:
            for game in client.games():  # So that today's deals are not being searched for.
                if game.kind == "solo":
                    client.daily(game=game.name)
        for title, measure in ("The window", in_the_window), ("The page", on_the_page):
            times = list(measure(server.url))
            print(
                f"{title}: median {statistics.median(times):.0f} ms, worst {max(times):.0f} ms "
                f"of {_RESTARTS} (target {_TARGET_MS} ms)"
            )


if __name__ == "__main__":
    main()
