"""Drives the real game with input events, and reads the text that it draws."""

import time
from itertools import islice

import pygame
import pytest

from mahjong_client.commands.play import opened
from mahjong_client.games.match.painter import centre_of
from mahjong_client.render.canvas import Canvas
from mahjong_client.screens.account.sign_in import JoinScreen
from mahjong_engine.match.careless import careless_moves
from tests.harness.waiting import pauses

_SCANCODES = {
    key: scancode
    for name, key in vars(pygame).items()
    if name.startswith("K_") and (scancode := getattr(pygame, f"KSCAN_{name[2:].upper()}", None))
}


class ReadingCanvas(Canvas):
    def __init__(self, size):
        super().__init__(size)
        self.texts = []

    def text(self, text, *args, **kwargs):
        self.texts.append(text)
        return super().text(text, *args, **kwargs)


class Driver:
    def __init__(self, address, after_sign_in=None):
        self._window = opened(address, after_sign_in)
        self.app = self._window.__enter__()
        self.context, self.stack, self.navigator = (
            self.app.context,
            self.app.stack,
            self.app.navigator,
        )
        self._is_open = True
        self.app.window.canvas = self._new_canvas

    def _new_canvas(self):
        self._canvas = ReadingCanvas(self.app.window.native.get_surface().size)
        return self._canvas

    @property
    def screen(self):
        return self.stack.top

    @property
    def board(self):
        """The tutorial holds its board itself, with no game view."""
        return getattr(self.screen, "game_view", self.screen).board

    def stop(self):
        if self._is_open:
            self._is_open = False
            self.send(pygame.QUIT)
            self.app.frame()
            assert self.context.is_closing
            self._window.__exit__(None, None, None)

    def send(self, kind, **fields):
        pygame.event.post(pygame.Event(kind, **fields))

    def text(self):
        self.app.frame()
        return " ".join(self._canvas.texts)

    def until(self, condition):
        give_up, pause = time.monotonic() + 30, pauses()
        while True:
            screen = self.text()
            if found := condition(screen):
                return found
            assert time.monotonic() < give_up, f"The screen stayed at: {screen}"
            time.sleep(next(pause))

    def see(self, text):
        return self.until(lambda screen: text in screen and screen)

    def reach(self, kind):
        """Wait for a screen of this class, and return its text."""
        return self.until(lambda text: isinstance(self.screen, kind) and text)

    def mouse(self, kind, point):
        self.send(kind, pos=self.app.window.canvas().to_pixels(point), button=1)

    def click_at(self, point):
        self.mouse(pygame.MOUSEBUTTONDOWN, point)
        self.mouse(pygame.MOUSEBUTTONUP, point)

    def click(self, label):
        def usable(_):
            controls = self.screen.controls() if self.screen.accepts_input else []
            return next((c for c in controls if c.label == label and c.enabled), None)

        self.click_at(self.until(usable).area.center)
        self.app.frame()

    def hold(self, key, mod=0, scancode=None):
        """A key goes down, or repeats. It lies where QWERTY has it, unless `scancode` says."""
        self.send(pygame.KEYDOWN, key=key, mod=mod, scancode=scancode or _SCANCODES[key])

    def press(self, *keys, mod=0, scancode=None):
        for key in keys:
            self.hold(key, mod, scancode)
            self.send(pygame.KEYUP, key=key, mod=mod)
        self.app.frame()

    def type(self, text):
        self.app.frame()
        assert self.screen.typing_area(), "the system would send no text"
        self.send(pygame.TEXTINPUT, text=text)
        self.press(pygame.K_RETURN)

    def join(self, name):
        self.reach(JoinScreen)
        self.type(name)
        self.see("Race today’s deck")
        return self

    def start_daily(self):
        self.click("Race today’s deck")
        self.click("Deal")
        self.see("TIME TO LOOK")

    def start_practice(self, seed):
        self.click("Practice")
        self.click("Seed")
        self.type(seed)
        self.see(f"seed {seed}")

    def start_daily_table(self):
        self.click("Clear today’s table")
        self.click("Deal")
        self.see("OPEN PAIRS")

    def touch(self, *places):
        """Click solitaire tiles."""
        for place in places:
            self.click_at(self.board.positions.faces[place].center)
            self.app.frame()

    def swap(self, move, by="drag"):
        grid = self.board.state.grid
        first, second = (centre_of(grid, cell) for cell in grid.parse_swap(move))
        if by == "drag":
            self.mouse(pygame.MOUSEBUTTONDOWN, first)
            self.mouse(pygame.MOUSEMOTION, second)
            self.mouse(pygame.MOUSEBUTTONUP, second)
        else:
            self.click_at(first)
            self.click_at(second)
        self.app.frame()

    def play(self, count=None):
        """Play carelessly by drags and clicks in turn, as fast as frames come."""
        moves = list(islice(careless_moves(self.board.state), count))
        for index, move in enumerate(moves):
            self.swap(move, by="click" if index % 2 else "drag")
        return moves


@pytest.fixture
def open_game(running):
    return lambda address=None, after_sign_in=None: running(Driver(address, after_sign_in))
