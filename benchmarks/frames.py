"""The time of a frame during fast play at 1280×800, beside one that only copies the background.

A frame is input, update and drawing. Handing the picture to the screen is the system's cost.
"""

import os
import statistics
import tempfile
import time

os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy", PYGAME_HIDE_SUPPORT_PROMPT="1")

import pygame

from benchmarks.servers import our_server
from mahjong_client.app import App
from mahjong_client.render.shapes import felt
from mahjong_client.scenes.match.motion import place_of
from mahjong_client.scenes.match.painter import on_page
from mahjong_client.scenes.playing import open_run
from mahjong_engine.match.careless import careless_moves
from mahjong_engine.match.swaps import parse_swap

FRAMES_PER_MOVE = 20  # Six moves a second, at 120 frames a second.


def measure(app: App) -> tuple[list[float], list[float]]:
    while not hasattr(app.stage, "session"):
        app.frame()
        time.sleep(0.05)
    client = app.stage.session.client
    client.join("Benchmark")
    scene = open_run(app.stage, client.start_practice("game-0"))
    app.stage.push(scene)
    app.window.native.size = 1280, 800
    app.frame()  # This draws the tile faces, as the “Ready?” screen does before a ranked run.
    canvas, frames, bare = app.window.canvas(), [], []
    for move in careless_moves(scene.live.state):
        first, second = (canvas.to_pixels(on_page(place_of(cell))) for cell in parse_swap(move))
        pygame.event.post(pygame.Event(pygame.MOUSEBUTTONDOWN, pos=first, button=1))
        pygame.event.post(pygame.Event(pygame.MOUSEBUTTONUP, pos=second, button=1))
        for _ in range(FRAMES_PER_MOVE):
            started = time.perf_counter()
            app.frame()
            drawn = time.perf_counter()
            canvas.surface.blit(felt(*canvas.surface.size))
            frames.append(1000 * (drawn - started))
            bare.append(1000 * (time.perf_counter() - drawn))
            time.sleep(max(0, started + 1 / 120 - time.perf_counter()))
    assert scene.live.wait().ended == "played"
    return frames, bare


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, our_server() as server:
        os.environ["MAHJONG_DATA_DIR"] = folder
        with App(server.url) as app:
            frames, bare = measure(app)
    median, p99 = statistics.median(frames), statistics.quantiles(frames, n=100)[-1]
    print(f"{len(frames):,} frames of a whole game at 1280×800:")
    print(f"  median {median:.2f} ms, p99 {p99:.2f} ms, worst {max(frames):.2f} ms")
    print(f"  {median / statistics.median(bare):.1f} times the bare background")


if __name__ == "__main__":
    main()
