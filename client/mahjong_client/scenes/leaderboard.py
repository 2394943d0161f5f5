"""A day's leaderboard, a page at a time."""

from datetime import date
from functools import partial
from typing import Any

import pygame
from pygame import FRect

from mahjong_art.figures import counted, day_text
from mahjong_client.api import Daily, Leaderboard, Refused
from mahjong_client.render import theme
from mahjong_client.render.canvas import Canvas
from mahjong_client.render.text import Style
from mahjong_client.scenes.standings import draw_entries, draw_headings
from mahjong_client.ui.controls import Button
from mahjong_client.ui.events import Input, Key, Scroll
from mahjong_client.ui.scene import Scene
from mahjong_client.ui.stage import Stage
from mahjong_protocol.problems import Code

_CARD = FRect(150, 116, 980, 628)
_ROWS, _ROW_HEIGHT = 10, 44


class LeaderboardScene(Scene):
    title = "Leaderboard"

    def __init__(self, stage: Stage, day: date | None = None, around_me: bool = False) -> None:
        super().__init__(stage)
        self.page: Leaderboard | None = None
        self._days: list[Daily] = []
        self._index = 0
        self._first_day = day
        self._opens_around_me = around_me

    def enter(self) -> None:
        self.ask(partial(self.stage.session.client.dailies, limit=400), self._show_days)

    def controls(self) -> list[Button]:
        if not self._days:
            retry = Button(FRect(540, 400, 200, 50), "Try again", self.enter, "primary")
            return [retry, self.back_button()] if self.trouble else [self.back_button()]
        left, right, top, bottom = _CARD.left + 24, _CARD.right - 24, _CARD.top, _CARD.bottom - 62
        page = self.page
        return [
            Button(
                FRect(left, top + 20, 120, 40),
                "← Earlier",
                partial(self._turn_day, 1),
                enabled=self._index + 1 < len(self._days),
            ),
            Button(
                FRect(right - 120, top + 20, 120, 40),
                "Later →",
                partial(self._turn_day, -1),
                enabled=self._index > 0,
            ),
            Button(FRect(left, bottom, 90, 42), "Top", self._load),
            Button(FRect(left + 100, bottom, 130, 42), "Around me", self._find_me),
            Button(
                FRect(right - 230, bottom, 110, 42),
                "↑ Higher",
                partial(self._turn_page, 1),
                enabled=bool(page and page.previous),
            ),
            Button(
                FRect(right - 110, bottom, 110, 42),
                "↓ Lower",
                partial(self._turn_page, -1),
                enabled=bool(page and page.next),
            ),
            self.back_button(),
        ]

    def handle(self, event: Input, now: int) -> None:
        match event:
            case Scroll(steps):
                self._turn_page(steps)
            case Key(pygame.K_PAGEUP | pygame.K_PAGEDOWN as code):
                self._turn_page(1 if code == pygame.K_PAGEUP else -1)
            case _:
                super().handle(event, now)

    def paint(self, canvas: Canvas, now: int) -> None:
        canvas.card(_CARD)
        if not (self._days and self.page):
            return
        daily, inner = self._days[self._index], _CARD.inflate(-48, 0)
        heading = f"Daily #{daily.number} · {day_text(daily.date)}"
        canvas.text(heading, (_CARD.centerx, _CARD.top + 40), 20, style=Style.BOLD, align="centre")
        draw_headings(canvas, FRect(inner.left, _CARD.top + 72, inner.width, 42))
        rows = FRect(inner.left, _CARD.top + 116, inner.width, _ROWS * _ROW_HEIGHT)
        draw_entries(canvas, rows, _ROW_HEIGHT, self.page.entries, self.stage.session.name)
        players = counted(self.page.total, "player")
        canvas.text(players, (_CARD.centerx, _CARD.bottom - 41), 16, theme.MUTED, align="centre")

    def complain(self, error: Exception) -> None:
        super().complain(error)
        if isinstance(error, Refused) and error.code == Code.NOT_ON_BOARD:
            self.trouble = "You are not on this day’s board."

    def _show_days(self, days: list[Daily]) -> None:
        self._days = days
        self._index = next((i for i, d in enumerate(days) if d.date == self._first_day), 0)
        if self._opens_around_me:
            self._find_me()
        else:
            self._load()

    def _turn_day(self, step: int) -> None:
        self._index += step
        self.page = None
        self._load()

    def _turn_page(self, upwards: int) -> None:
        if self.page and not self.is_busy:
            if upwards > 0 and self.page.previous:
                self._load(before=self.page.previous)
            elif upwards < 0 and self.page.next:
                self._load(after=self.page.next)

    def _find_me(self) -> None:
        self._load(around=self.stage.session.name)

    def _load(self, **where: Any) -> None:
        client, day = self.stage.session.client, self._days[self._index].date
        self.ask(lambda: client.leaderboard(day, limit=_ROWS, **where), self._show)

    def _show(self, page: Leaderboard) -> None:
        self.page = page
