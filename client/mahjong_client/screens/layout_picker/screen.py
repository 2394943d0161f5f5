"""Choosing a table: a classic, one of the daily's shapes, a past day, or the player's own file."""

from functools import partial
from pathlib import Path

from pygame import FRect

from mahjong_art.formatting import counted
from mahjong_art.solitaire_words import ABOUT_DEALS, NOT_A_DEAL
from mahjong_client.api import Daily, Run
from mahjong_client.errors import LocalError
from mahjong_client.games.solitaire.deals import start_deal
from mahjong_client.games.solitaire.painter import draw_shape
from mahjong_client.layout_files import LayoutFile, read_layout_file
from mahjong_client.render import theme
from mahjong_client.render.canvas import Canvas
from mahjong_client.render.text import Style
from mahjong_client.screens.layout_picker.past_dailies import PastDailies
from mahjong_client.screens.layout_picker.tabs import LayoutPickerTabs
from mahjong_client.ui import clipboard
from mahjong_client.ui.context import AppContext
from mahjong_client.ui.controls import Button, Control
from mahjong_client.ui.screen import Screen
from mahjong_client.ui.text_field import TextField
from mahjong_engine.solitaire.catalogue import any_number, typed_deal
from mahjong_engine.solitaire.classics import CLASSICS
from mahjong_engine.solitaire.game import Solitaire
from mahjong_engine.solitaire.layout import Layout

_DEAL = FRect(900, 112, 316, 632)
_OPEN_LISTED = 60


def _row(top: float, height: float) -> FRect:
    return FRect(_DEAL.left + 24, _DEAL.top + top, _DEAL.width - 48, height)


class LayoutPickerScreen(Screen):
    title = "Classic tables"

    def __init__(self, context: AppContext, path: Path | None = None) -> None:
        super().__init__(context)
        self._unread = path
        self._past = PastDailies(self)
        self._tabs = LayoutPickerTabs(self._choose, self._play, self._play_day, self._past)
        self._chosen = CLASSICS[0]
        self._notice = ""
        self._number = self._fresh_number()

    def enter(self) -> None:
        self.focus = None
        fetch = partial(
            self.context.session.client.my_runs, open=True, limit=_OPEN_LISTED, game=Solitaire.name
        )
        self.context.tasks.start(fetch, self._tabs.list_open, self.show_error)
        self._past.refresh()
        if self._unread:
            path, self._unread = self._unread, None
            self.run_task(partial(read_layout_file, path), self._show_file, self._refuse)

    def turn_page(self, pages: int) -> None:
        self._tabs.turn(pages)

    def controls(self) -> list[Control]:
        copy = FRect(self._number.area.right + 8, self._number.area.top, 80, 50)
        return [
            *self._tabs.buttons(self._typed_layout()),
            self._number,
            Button(copy, "Copy", self._copy),
            Button(_row(544, 64), "Deal", self._deal, "primary", not self.is_busy),
            self.back_button(),
        ]

    def paint(self, canvas: Canvas, now: int) -> None:
        self._tabs.draw(canvas, is_foot_free=not self.error_text)
        canvas.card(_DEAL)
        layout, x, left = self._typed_layout(), _DEAL.centerx, _DEAL.left + 24
        draw_shape(canvas, layout, layout.full, _row(24, 240))
        canvas.text(
            layout.name, (x, _DEAL.top + 298), 30, theme.IVORY, Style.DISPLAY, "centre", 280
        )
        size = f"{counted(len(layout.places), 'tile')} in {counted(layout.layers, 'layer')}"
        canvas.text(size, (x, _DEAL.top + 334), 16, theme.MUTED, align="centre")
        canvas.caption("Deal number", (left, _DEAL.top + 388))
        colour = theme.JADE if self._notice else theme.MUTED
        canvas.paragraph(self._notice or ABOUT_DEALS, (left, _DEAL.top + 484), 268, 15, colour)

    def _show_file(self, file: LayoutFile) -> None:
        self._tabs.show_file(*file)
        self._chosen = file.layouts[0]
        if len(file.layouts) == 1 and not file.refusals:
            self._deal()

    def _refuse(self, error: Exception) -> None:
        self._tabs.show_file((), str(error).splitlines())

    def _choose(self, layout: Layout) -> None:
        if not self._number.text.strip().isdigit():
            self._number = self._fresh_number()
        self._chosen, self._notice = layout, ""

    def _fresh_number(self) -> TextField:
        area = FRect(_row(408, 50).topleft, (180, 50))
        return TextField(area, "Deal number", self._submit, str(any_number()))

    def _typed(self) -> tuple[Layout, int] | None:
        return typed_deal(self._number.text, self._chosen)

    def _typed_layout(self) -> Layout:
        return deal[0] if (deal := self._typed()) else self._chosen

    def _typed_deal(self) -> tuple[Layout, int]:
        if deal := self._typed():
            return deal
        raise LocalError(NOT_A_DEAL)

    def _copy(self) -> None:
        layout, number = self._typed_deal()
        name = f"{layout.name} {number}"
        is_copied = clipboard.copy(name)
        self._notice = f"✓ Copied “{name}”." if is_copied else f"No clipboard here. It is “{name}”."

    def _submit(self) -> None:
        try:
            self._deal()
        except LocalError as error:
            self.show_error(error)

    def _deal(self) -> None:
        if not self.is_busy:
            self.run_task(
                partial(start_deal, self.context.session.client, *self._typed_deal()), self._play
            )

    def _play_day(self, daily: Daily) -> None:
        self.navigator.open_daily_intro(daily, is_ranked=False, game=Solitaire.name)

    def _play(self, run: Run) -> None:
        self._chosen, self._number, self._notice = self._typed_layout(), self._fresh_number(), ""
        self.navigator.open_run(run)
