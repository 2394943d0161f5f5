"""Choosing a layout and a deal: the classics, the daily's shapes, or a file of the player's own."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from pygame import FRect

from mahjong_art.figures import counted
from mahjong_client.api import Run
from mahjong_client.errors import LocalError
from mahjong_client.layout_files import LayoutFile, read_layout_file
from mahjong_client.render import theme
from mahjong_client.render.canvas import Canvas
from mahjong_client.render.text import Style
from mahjong_client.scenes.boards.rows import pages_turned
from mahjong_client.scenes.boards.tabs import tabs
from mahjong_client.scenes.playing import open_run
from mahjong_client.scenes.run_titles import run_title
from mahjong_client.scenes.solitaire.deals import any_number, start_deal
from mahjong_client.scenes.solitaire.picture import draw_shape
from mahjong_client.ui import clipboard
from mahjong_client.ui.controls import Button, Control, RowButton, side_by_side
from mahjong_client.ui.events import Input
from mahjong_client.ui.scene import MARGIN, Scene
from mahjong_client.ui.stage import Stage
from mahjong_client.ui.text_field import TextField
from mahjong_engine.solitaire.catalogue import numbered_deal
from mahjong_engine.solitaire.classics import CLASSICS
from mahjong_engine.solitaire.game import Solitaire
from mahjong_engine.solitaire.layout import Layout
from mahjong_engine.solitaire.shapes import SHAPES

_SHELF = FRect(MARGIN, 112, 816, 632)
_GRID = FRect(_SHELF.left + 20, _SHELF.top + 76, _SHELF.width - 40, _SHELF.height - 96)
_DEAL = FRect(900, 112, 316, 632)
_CLASSIC, _SHAPES, _OWN, _OPEN = "Classic", "Daily shapes", "Your file", "Carry on"
_GRIDS = {_CLASSIC: (4, 3), _SHAPES: (7, 4), _OWN: (4, 3), _OPEN: (1, 9)}
_OPEN_LISTED = 60
_ABOUT_FILES = (
    "Drop a layout file on this window. "
    "Those of KMahjongg, Kyodai, GNOME Mahjongg and Mah all open."
)


def _row(top: float, height: float) -> FRect:
    return FRect(_DEAL.left + 24, _DEAL.top + top, _DEAL.width - 48, height)


@dataclass
class _LayoutButton(Button):
    layout: Layout = CLASSICS[0]

    def draw_face(self, canvas: Canvas, colour: theme.Colour) -> None:
        area = self.area
        picture = FRect(area.left + 10, area.top + 10, area.width - 20, area.height - 42)
        draw_shape(canvas, self.layout, self.layout.full, picture)
        size, at = 16 if area.width > 150 else 12, (area.centerx, area.bottom - 17)
        canvas.text(self.label, at, size, colour, Style.BOLD, "centre", area.width - 6)


class PickerScene(Scene):
    title = "Solitaire tables"

    def __init__(self, stage: Stage, path: Path | None = None) -> None:
        super().__init__(stage)
        self._unread = path
        self._shelves: dict[str, Sequence[Layout]] = {_CLASSIC: CLASSICS, _SHAPES: SHAPES, _OWN: ()}
        self._open_runs: list[Run] = []
        self._tab, self._page = _OWN if path else _CLASSIC, 0
        self._chosen = CLASSICS[0]
        self._refusal = ""
        self._notice = ""
        self._number = self._fresh_number()

    def enter(self) -> None:
        self.focus = None
        fetch = partial(
            self.stage.session.client.my_runs, open=True, limit=_OPEN_LISTED, game=Solitaire.name
        )
        self.stage.errands.start(fetch, self._list_open, self.complain)
        if self._unread:
            path, self._unread = self._unread, None
            self.ask(partial(read_layout_file, path), self._shelve, self._refuse)

    def handle(self, event: Input, now: int) -> None:
        self._turn(pages_turned(event))
        super().handle(event, now)

    def controls(self) -> list[Control]:
        first = FRect(_GRID.left, _SHELF.top + 20, 144, 40)
        controls: list[Control] = [
            *tabs(first, {tab: tab for tab in _GRIDS}, self._tab, self._show)
        ]
        if (pages := self._page_count()) > 1:
            earlier, later = side_by_side(FRect(_GRID.right - 96, first.top, 96, 40), 2, gap=8)
            controls.append(Button(earlier, "←", partial(self._turn, -1), enabled=self._page > 0))
            has_more = self._page < pages - 1
            controls.append(Button(later, "→", partial(self._turn, 1), enabled=has_more))
        copy = FRect(self._number.area.right + 8, self._number.area.top, 80, 50)
        return [
            *controls,
            *self._shelf_buttons(),
            self._number,
            Button(copy, "Copy", self._copy),
            Button(_row(544, 64), "Deal", self._deal, "primary", not self.is_busy),
            self.back_button(),
        ]

    def paint(self, canvas: Canvas, now: int) -> None:
        canvas.card(_SHELF)
        canvas.card(_DEAL)
        layout, x, left = self._typed_layout(), _DEAL.centerx, _DEAL.left + 24
        draw_shape(canvas, layout, layout.full, _row(24, 240))
        canvas.text(
            layout.name, (x, _DEAL.top + 298), 30, theme.IVORY, Style.DISPLAY, "centre", 280
        )
        size = f"{counted(len(layout.places), 'tile')} in {counted(layout.layers, 'layer')}"
        canvas.text(size, (x, _DEAL.top + 334), 16, theme.MUTED, align="centre")
        canvas.caption("Deal number", (left, _DEAL.top + 388))
        advice = "Every deal can be cleared. Share its number, or type in a friend’s."
        colour = theme.JADE if self._notice else theme.MUTED
        canvas.paragraph(self._notice or advice, (left, _DEAL.top + 484), 268, 15, colour)
        if self._tab == _OWN:
            self._paint_file(canvas)
        elif self._tab == _OPEN and not self._open_runs:
            _paint_message(canvas, "No table is open", "One that you leave waits here, paused.")

    def _paint_file(self, canvas: Canvas) -> None:
        if self._shelves[_OWN]:
            if self._refusal and not self.trouble:
                canvas.paragraph(self._refusal, (640, 762), 1152, 14, theme.CORAL, "centre")
        elif self._refusal:
            _paint_message(canvas, "This file cannot be opened", self._refusal, theme.CORAL)
        else:
            _paint_message(canvas, "Reading…" if self.is_busy else "Your own layouts", _ABOUT_FILES)

    def _shelf_buttons(self) -> list[Button]:
        columns, rows = _GRIDS[self._tab]
        height, first = (_GRID.height + 8) / rows, self._page * columns * rows
        lines = (FRect(_GRID.x, _GRID.y + height * row, _GRID.w, height - 8) for row in range(rows))
        cells = [cell for line in lines for cell in side_by_side(line, columns, gap=8)]
        if self._tab == _OPEN:
            return [
                RowButton(cell, run_title(run), partial(self._play, run), note=_progress(run))
                for run, cell in zip(self._open_runs[first:], cells, strict=False)
            ]
        chosen = self._typed_layout()
        return [
            _LayoutButton(
                cell,
                layout.name,
                partial(self._choose, layout),
                "chosen" if layout is chosen else "plain",
                layout=layout,
            )
            for layout, cell in zip(self._shelves[self._tab][first:], cells, strict=False)
        ]

    def _page_count(self) -> int:
        columns, rows = _GRIDS[self._tab]
        return -(-len(self._shelves.get(self._tab, self._open_runs)) // (columns * rows))

    def _turn(self, pages: int) -> None:
        self._page = max(0, min(self._page + pages, self._page_count() - 1))

    def _show(self, tab: str) -> None:
        self._tab, self._page = tab, 0

    def _list_open(self, runs: list[Run]) -> None:
        self._open_runs = runs
        self._turn(0)

    def _shelve(self, file: LayoutFile) -> None:
        self._shelves[_OWN], self._chosen = file.layouts, file.layouts[0]
        self._refusal = _first_of(file.refusals)
        if len(file.layouts) == 1 and not file.refusals:
            self._deal()

    def _refuse(self, error: Exception) -> None:
        self._refusal = _first_of(str(error).splitlines())

    def _choose(self, layout: Layout) -> None:
        if numbered_deal(self._number.text):
            self._number = self._fresh_number()
        self._chosen, self._notice = layout, ""

    def _fresh_number(self) -> TextField:
        area = FRect(_row(408, 50).topleft, (180, 50))
        return TextField(area, "Deal number", self._submit, str(any_number()))

    def _typed_layout(self) -> Layout:
        """A deal that is pasted in names its own layout."""
        named = numbered_deal(self._number.text)
        return named[0] if named else self._chosen

    def _typed_deal(self) -> tuple[Layout, int]:
        text = self._number.text.strip()
        own = re.fullmatch(rf"(?:{re.escape(self._chosen.name)})?[ #]*([0-9]{{1,18}})", text)
        deal = (self._chosen, int(own[1])) if own else numbered_deal(text)
        if deal is None:
            raise LocalError("Type a deal’s number, such as 48213, or a name too: Turtle 48213.")
        return deal

    def _copy(self) -> None:
        layout, number = self._typed_deal()
        name = f"{layout.name} {number}"
        is_copied = clipboard.copy(name)
        self._notice = f"✓ Copied “{name}”." if is_copied else f"No clipboard here. It is “{name}”."

    def _submit(self) -> None:
        try:
            self._deal()
        except LocalError as error:
            self.complain(error)

    def _deal(self) -> None:
        if not self.is_busy:
            self.ask(
                partial(start_deal, self.stage.session.client, *self._typed_deal()), self._play
            )

    def _play(self, run: Run) -> None:
        self._chosen, self._number, self._notice = self._typed_layout(), self._fresh_number(), ""
        self.stage.push(open_run(self.stage, run))


def _progress(run: Run) -> str:
    return f"Begun on {run.created_at.day} {run.created_at:%B}"


def _first_of(refusals: Sequence[str]) -> str:
    more = f" So are {counted(len(refusals) - 1, 'more board')}." if len(refusals) > 2 else ""
    return " ".join(refusals[: 1 if more else 2]) + more


def _paint_message(
    canvas: Canvas, heading: str, detail: str, colour: theme.Colour = theme.MUTED
) -> None:
    x, y = _GRID.center
    canvas.tile("5z", (x, y - 110), 60, angle=-6)
    canvas.text(heading, (x, y - 26), 30, style=Style.DISPLAY, align="centre")
    canvas.paragraph(detail, (x, y + 20), 620, 17, colour, "centre")
