"""The dialog that sums up a rule set, a section at a time."""

from functools import partial

import pygame
from pygame import FRect

from mahjong_client.render import theme
from mahjong_client.render.canvas import Canvas
from mahjong_client.render.text import Style
from mahjong_client.ui.context import AppContext
from mahjong_client.ui.controls import Button
from mahjong_client.ui.events import Input, KeyPress
from mahjong_client.ui.screen import Screen
from mahjong_engine.table import TableGame
from mahjong_engine.table.options import Option, Options
from mahjong_engine.table.ruleset import ReferenceSection

_CARD = FRect(130, 96, 1020, 548)
_FIRST_HEADING = FRect(_CARD.left + 36, _CARD.top + 108, 176, 46)
_TEXT = FRect(_CARD.left + 272, _CARD.top + 130, 712, 0)


def label_of(option: Option, chosen: Options) -> str:
    value = chosen.get(option.key, option.default)
    return next((each.label for each in option.choices if each.value == value), str(value))


class RulesDialog(Screen):
    is_overlay = True

    def __init__(self, context: AppContext, game: TableGame, chosen: Options | None = None) -> None:
        super().__init__(context)
        self._game = game
        self._sections = list(game.reference)
        if chosen:
            values = tuple(f"{each.label}: {label_of(each, chosen)}" for each in game.options)
            self._sections.append(ReferenceSection("At this table", values))
        self._open = 0

    def ms_until_redraw(self, now: int) -> int:
        return self.stack.below_top.ms_until_redraw(now)

    def controls(self) -> list[Button]:
        headings = [
            Button(
                _FIRST_HEADING.move(0, 54 * index),
                section.heading,
                partial(setattr, self, "_open", index),
                "chosen" if index == self._open else "plain",
            )
            for index, section in enumerate(self._sections)
        ]
        close = FRect(_CARD.right - 152, _CARD.top + 32, 116, 44)
        return [*headings, Button(close, "Close", self.back, "primary")]

    def handle(self, event: Input, now: int) -> None:
        if isinstance(event, KeyPress) and event.code in (pygame.K_UP, pygame.K_DOWN):
            step = 1 if event.code == pygame.K_DOWN else -1
            self._open = (self._open + step) % len(self._sections)
        else:
            super().handle(event, now)

    def paint(self, canvas: Canvas, now: int) -> None:
        canvas.box(_CARD, theme.SOLID)
        canvas.text(self._game.title, (_CARD.left + 36, _CARD.top + 54), 32, style=Style.DISPLAY)
        y = _TEXT.top
        for line in self._sections[self._open].lines:
            canvas.dot((_TEXT.left - 18, y), 3, theme.GOLD)
            y = canvas.paragraph(line, (_TEXT.left, y), _TEXT.width, 18, theme.IVORY) + 12
