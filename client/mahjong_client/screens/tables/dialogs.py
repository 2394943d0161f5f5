"""The small dialogs of a live table: the player's switches, and emotes."""

from functools import partial

import pygame
from pygame import FRect

from mahjong_client.api import LiveTable
from mahjong_client.render import theme
from mahjong_client.render.canvas import Canvas
from mahjong_client.render.text import Style
from mahjong_client.ui.context import AppContext
from mahjong_client.ui.controls import Button, ToggleSwitch, side_by_side
from mahjong_client.ui.events import Input, KeyPress
from mahjong_client.ui.screen import Screen
from mahjong_protocol.table_aids import EMOTES
from mahjong_protocol.table_rules import SWITCH_LABELS

_CARD = FRect(340, 190, 600, 350)
_FIRST_ROW = FRect(_CARD.left + 36, _CARD.top + 104, _CARD.width - 72, 72)


def send_switches(context: AppContext, live: LiveTable) -> None:
    stored = context.preferences.current.table_switches
    live.set_switches(**{each.key: stored.get(each.key, False) for each in SWITCH_LABELS})


class _TableDialog(Screen):
    """Play goes on underneath. The digits press its controls, in order."""

    is_overlay = True
    heading: str
    closing_key: int

    def __init__(self, context: AppContext, live: LiveTable) -> None:
        super().__init__(context)
        self._live = live

    def ms_until_redraw(self, now: int) -> int:
        return self.stack.below_top.ms_until_redraw(now)

    def controls(self) -> list[Button]:
        close = FRect(_CARD.right - 152, _CARD.top + 32, 116, 44)
        return [*self._choices(), Button(close, "Close", self.back, "primary")]

    def handle(self, event: Input, now: int) -> None:
        match event:
            case KeyPress(self.closing_key):
                self.back()
            case KeyPress(code) if 0 <= code - pygame.K_1 < len(choices := self._choices()):
                if (chosen := choices[code - pygame.K_1]).enabled:
                    self._activate(chosen)
            case _:
                super().handle(event, now)

    def paint(self, canvas: Canvas, now: int) -> None:
        canvas.box(_CARD, theme.SOLID)
        canvas.text(self.heading, (_FIRST_ROW.left, _CARD.top + 54), 32, style=Style.DISPLAY)

    def _choices(self) -> list[Button]:
        raise NotImplementedError


class SwitchesDialog(_TableDialog):
    heading = "Switches"
    closing_key = pygame.K_s

    def paint(self, canvas: Canvas, now: int) -> None:
        super().paint(canvas, now)
        for row, switch in enumerate(SWITCH_LABELS):
            _draw_row(canvas, row, row + 1, switch.label, switch.description)

    def _choices(self) -> list[Button]:
        stored = self.context.preferences.current.table_switches
        return [
            ToggleSwitch(
                _switch_in(row),
                switch.label,
                partial(self._flip, switch.key),
                is_on=stored.get(switch.key, False),
            )
            for row, switch in enumerate(SWITCH_LABELS)
        ]

    def _flip(self, key: str) -> None:
        wanted = not self.context.preferences.current.table_switches.get(key)
        with self.context.preferences.edit() as stored:
            stored.table_switches[key] = wanted
        send_switches(self.context, self._live)


class EmoteButton(Button):
    def draw_face(self, canvas: Canvas, colour: theme.Colour) -> None:
        number, y = [*EMOTES.values()].index(self.label) + 1, self.area.centery
        canvas.text(str(number), (self.area.left + 14, y), 16, theme.MUTED, Style.FIGURES)
        canvas.text(self.label, (self.area.left + 38, y), 17, colour, Style.BOLD)


class EmotesDialog(_TableDialog):
    """A spectator can only mute them."""

    heading = "Emotes"
    closing_key = pygame.K_e

    def paint(self, canvas: Canvas, now: int) -> None:
        super().paint(canvas, now)
        _draw_row(canvas, 2, len(EMOTES) + 1, "Mute", "Hide other players’ emotes.")

    def _choices(self) -> list[Button]:
        is_seated = self._live.table is not None and self._live.table.seat is not None
        rows = (
            FRect(_FIRST_ROW.move(0, 66 * row).topleft, (_FIRST_ROW.width, 56)) for row in (0, 1)
        )
        areas = [area for row in rows for area in side_by_side(row, len(EMOTES) // 2, gap=10)]
        emotes = [
            EmoteButton(area, text, partial(self._send, key), enabled=is_seated)
            for area, (key, text) in zip(areas, EMOTES.items(), strict=True)
        ]
        is_muted = self.context.preferences.current.mutes_emotes
        return [*emotes, ToggleSwitch(_switch_in(2), "Mute", self._flip_mute, is_on=is_muted)]

    def _send(self, key: str) -> None:
        self._live.emote(key)
        self.back()

    def _flip_mute(self) -> None:
        wanted = not self.context.preferences.current.mutes_emotes
        with self.context.preferences.edit() as stored:
            stored.mutes_emotes = wanted


def _row(number: int) -> FRect:
    return _FIRST_ROW.move(0, number * _FIRST_ROW.height)


def _switch_in(row: int) -> FRect:
    return FRect(_row(row).right - 56, _row(row).centery - 16, 56, 32)


def _draw_row(canvas: Canvas, row: int, key: int, label: str, description: str) -> None:
    area = _row(row)
    canvas.rule(area.left, area.right, area.top)
    canvas.text(str(key), (area.left + 14, area.centery), 16, theme.MUTED, Style.FIGURES)
    canvas.text(label, (area.left + 38, area.centery - 11), 18, style=Style.BOLD)
    canvas.text(description, (area.left + 38, area.centery + 14), 15, theme.MUTED)
