"""The dialog over a paused run, whose tiles are turned face down."""

from contextlib import suppress

import pygame
from pygame import FRect

from mahjong_art.formatting import clock_text
from mahjong_client.api import LiveRun
from mahjong_client.api.live_run import timed_run_of
from mahjong_client.render import theme
from mahjong_client.render.canvas import Canvas
from mahjong_client.render.text import Style
from mahjong_client.ui.context import AppContext
from mahjong_client.ui.controls import Button, side_by_side
from mahjong_client.ui.events import Input, is_key
from mahjong_client.ui.screen import Screen
from mahjong_engine import MoveError

_CARD = FRect(400, 260, 480, 280)


def resume_if_online(live: LiveRun) -> None:
    """With no socket the server's clock is stopped, so the table must stay covered."""
    if live.status == "online":
        with suppress(MoveError):
            live.resume()


class PausedDialog(Screen):
    is_overlay = True

    def __init__(self, context: AppContext, live: LiveRun) -> None:
        super().__init__(context)
        self._live = live

    def update(self, now: int) -> None:
        live = self._live
        if live.is_over or not live.is_paused or live.status in ("replaced", "refused"):
            self.navigator.go_back()

    def controls(self) -> list[Button]:
        resume, leave = side_by_side(FRect(_CARD.x + 36, _CARD.bottom - 88, _CARD.w - 72, 54), 2)
        return [
            Button(resume, "Resume", self.back, "primary", self._live.status == "online"),
            Button(leave, "Leave for now", self._leave),
        ]

    def handle(self, event: Input, now: int) -> None:
        if is_key(event, pygame.K_p):
            self.back()
        else:
            super().handle(event, now)

    def back(self) -> None:
        resume_if_online(self._live)
        self.update(0)

    def paint(self, canvas: Canvas, now: int) -> None:
        live, x = self._live, _CARD.centerx
        canvas.box(_CARD, theme.SOLID, theme.tint(theme.GOLD, 90), 22)
        canvas.text("Paused", (x, _CARD.top + 58), 44, style=Style.DISPLAY, align="centre")
        time = clock_text(timed_run_of(live).elapsed_ms(now), decimals=0)
        canvas.text(f"The clock is stopped at {time}.", (x, _CARD.top + 112), 18, align="centre")
        note, colour = "Every move is saved, so you can finish later.", theme.MUTED
        if live.status == "offline":
            note, colour = live.trouble or "Reconnecting… Your moves are kept.", theme.GOLD
        canvas.paragraph(note, (x, _CARD.top + 144), _CARD.width - 48, 16, colour, "centre")

    def _leave(self) -> None:
        self.stack.unwind_to(len(self.stack.screens) - 1)
        self.navigator.go_back()
