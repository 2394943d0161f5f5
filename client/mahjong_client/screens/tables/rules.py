"""The dialog that sums up a rule set, a section at a time."""

from functools import partial

import pygame
from pygame import FRect

from mahjong_client.games.table.gold_tiles import draw_tile
from mahjong_client.games.table.painter import faces_of
from mahjong_client.render import theme
from mahjong_client.render.canvas import Canvas
from mahjong_client.render.text import Style
from mahjong_client.ui.context import AppContext
from mahjong_client.ui.controls import Button
from mahjong_client.ui.events import Input, KeyPress
from mahjong_client.ui.screen import Screen
from mahjong_engine.table import TableGame
from mahjong_engine.table.options import Option, Options
from mahjong_protocol.table_rules import RulesSection, TileExample, rules_of

_CARD = FRect(130, 96, 1020, 630)
_FIRST_HEADING = FRect(_CARD.left + 36, _CARD.top + 108, 176, 46)
_TEXT = FRect(_CARD.left + 272, _CARD.top + 130, 712, 0)
_TILE_WIDTH, _GROUP_GAP, _EXAMPLE_HEIGHT = 36, 12, 94


def label_of(option: Option, chosen: Options) -> str:
    value = chosen.get(option.key, option.default)
    return next((each.label for each in option.choices if each.value == value), str(value))


class RulesDialog(Screen):
    is_overlay = True

    def __init__(self, context: AppContext, game: TableGame, chosen: Options | None = None) -> None:
        super().__init__(context)
        self._game = game
        self._sections = rules_of(game).reference
        self._faces = faces_of(chosen or game.check_options({}))
        if chosen:
            values = [f"{each.label}: {label_of(each, chosen)}" for each in game.options]
            self._sections.append(RulesSection(heading="At this table", lines=values, examples=[]))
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
        with canvas.game_faces(self._faces):
            for number, example in enumerate(self._sections[self._open].examples):
                _draw_example(canvas, example, y + 12 + _EXAMPLE_HEIGHT * number)


def _draw_example(canvas: Canvas, example: TileExample, top: float) -> None:
    canvas.text(example.caption, (_TEXT.left, top), 15, theme.GOLD, Style.BOLD)
    x = _TEXT.left + _TILE_WIDTH / 2
    for group in example.groups:
        for tile in group:
            draw_tile(canvas, tile, (x, top + 40), _TILE_WIDTH, example.gold)
            x += _TILE_WIDTH + 1
        x += _GROUP_GAP
