"""The CPU time of a frame in each game at 1280×800, and of a window in which nothing moves.

A frame is input, update and drawing. Handing the picture to the screen is the system's cost.
"""

import argparse
import os
import secrets
import statistics
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice, repeat

os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy", PYGAME_HIDE_SUPPORT_PROMPT="1")

import pygame

from benchmarks.servers import our_server
from mahjong_client.api import Client
from mahjong_client.app import App
from mahjong_client.commands.play import exempt_loaded_objects_from_gc, opened
from mahjong_client.games.match.painter import centre_of
from mahjong_client.games.solitaire.game_view import SolitaireView
from mahjong_client.render.canvas import Point
from mahjong_client.render.shapes import felt
from mahjong_client.screens.play.screen import PlayScreen
from mahjong_client.screens.tables.play import TableScreen
from mahjong_engine.match.careless import careless_moves
from mahjong_engine.match.format import STANDARD
from mahjong_engine.solitaire.help import clearing_moves
from mahjong_engine.solitaire.moves import pair_taken_by
from mahjong_engine.table import TABLE_GAMES, TableView

_FRAMES_PER_MOVE = 20  # Six moves a second, at 120 frames a second.
_ROUNDS = 3
_IDLE_S = 3
_LATE_WALL = 24

Play = Callable[[App], Iterator[None]]
"""It sets a screen up, and then yields before each frame that is to be timed."""


def drag(app: App, start: Point, end: Point) -> None:
    to_pixels = app.window.canvas().to_pixels
    pygame.event.post(pygame.Event(pygame.MOUSEBUTTONDOWN, pos=to_pixels(start), button=1))
    pygame.event.post(pygame.Event(pygame.MOUSEBUTTONUP, pos=to_pixels(end), button=1))


def practise(app: App, game: str, seed: str) -> PlayScreen:
    app.navigator.open_run(app.context.session.client.start_practice(seed, game=game))
    screen = app.stack.top
    assert isinstance(screen, PlayScreen)
    for _ in range(2):  # These draw the tile faces, as the “Ready?” screen does for a daily.
        app.frame()
    return screen


def match(app: App) -> Iterator[None]:
    screen = practise(app, "match", "game-0")
    for number, move in enumerate(list(careless_moves(screen.live.state))[:-1], 1):
        first, second = (centre_of(STANDARD.grid, cell) for cell in STANDARD.grid.parse_swap(move))
        drag(app, first, second)
        yield from [None] * _FRAMES_PER_MOVE
        assert len(screen.live.moves) == number


def solitaire(app: App) -> Iterator[None]:
    """The first third of a Turtle, when the most tiles are out."""
    screen = practise(app, "solitaire", "turtle 1")
    assert isinstance(screen.game_view, SolitaireView)
    for number, move in enumerate(clearing_moves(screen.live.state)[:24], 1):
        for place in pair_taken_by(move) or ():
            centre = screen.game_view.board.positions.faces[place].center
            drag(app, centre, centre)
            yield from [None] * _FRAMES_PER_MOVE
        assert len(screen.live.moves) == number


def four_players(game: str, app: App) -> Iterator[None]:
    """The end of a hand in which everyone has claimed twice and nobody takes a win."""
    own = app.context.session.client
    others = [Client(own.url) for _ in range(3)]
    for client, name in zip(others, ["South", "West", "North"], strict=True):
        client.join(f"{name} {secrets.token_hex(2)}")
    code = own.open_room(game=game).code
    rooms = [client.enter_room(code) for client in [own, *others]]
    app.navigator.open_room(rooms[0])
    for room in rooms:
        room.ready()
    while not (isinstance(screen := app.stack.top, TableScreen) and screen.live.table):
        app.frame()
        time.sleep(0.05)
    tables = [screen.live, *(room.table() for room in rooms[1:])]
    while (seen := screen.live.table) and seen.view["wall"] > 4 and not seen.view["result"]:
        for live in tables:
            if (table := live.table) and live.moves and table.view["you"]["moves"]:
                live.play(stubborn_move(table.view), table)
        if seen.view["wall"] < _LATE_WALL:
            yield
        else:
            app.frame()
            time.sleep(0.05)
    for live in tables[1:]:
        live.close()


def stubborn_move(view: TableView) -> str:
    moves = [move for move in view["you"]["moves"] if move != "win"]
    if view["offer"]:
        return moves[0] if len(view["you"]["melds"]) < 2 else "pass"
    return moves[view["prompt"] % len(moves)]


def idle_share(app: App) -> float:
    """Of one core, in the game's own loop, with the clock running if there is one."""
    threading.Timer(_IDLE_S, pygame.event.post, [pygame.Event(pygame.QUIT)]).start()
    before = time.process_time()
    app.context.is_closing = False
    app.run()
    return (time.process_time() - before) / _IDLE_S


def measure(url: str, play: Play) -> tuple[float, ...] | None:
    frames, bare, spare = [], [], pygame.Surface((1280, 800))
    with tempfile.TemporaryDirectory() as folder:
        os.environ["MAHJONG_DATA_DIR"] = folder
        with opened(url) as app:
            while not hasattr(app.context, "session"):
                app.frame()
                time.sleep(0.05)
            app.context.session.client.join(f"East {secrets.token_hex(2)}")
            app.window.native.size = 1280, 800
            for _ in play(app):
                due, started = time.monotonic() + 1 / 120, time.thread_time()
                app.frame()
                drawn = time.thread_time()
                spare.blit(felt(*spare.size))
                frames.append(1000 * (drawn - started))
                bare.append(1000 * (time.thread_time() - drawn))
                time.sleep(max(0, due - time.monotonic()))
            settling, idle = idle_share(app), idle_share(app)
    if not frames:  # Three Golds cannot be declined, and end many long Fujian hands.
        return None
    median = statistics.median(frames)
    p99 = statistics.quantiles(frames, n=100, method="inclusive")[-1]
    return median, median / statistics.median(bare), p99, max(frames), settling, idle


def main() -> None:
    plays: dict[str, Play] = {"match": match, "solitaire": solitaire}
    plays |= {name: partial(four_players, name) for name in TABLE_GAMES}
    parser = argparse.ArgumentParser(description="The CPU time of a frame in each game.")
    parser.add_argument("--game", action="append", choices=plays, help="(default: all)")
    chosen = parser.parse_args().game or plays
    exempt_loaded_objects_from_gc()
    with our_server() as server:
        for title in chosen:
            rounds = islice(
                filter(None, map(measure, repeat(server.url), repeat(plays[title]))), _ROUNDS
            )
            median, ratio, p99, worst, settling, idle = map(
                statistics.median, zip(*rounds, strict=True)
            )
            print(
                f"{title}: median {median:.1f} ms ({ratio:.1f}× the bare background), "
                f"p99 {p99:.1f} ms, worst {worst:.1f} ms. Of a core: {settling:.1%} in the "
                f"{_IDLE_S} s after the last move, and then {idle:.1%} idle"
            )


if __name__ == "__main__":
    main()
