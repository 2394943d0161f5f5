"""The picker's pages: pictures of layouts, past dailies, and the tables that were left open."""

from collections.abc import Callable, Sequence, Sized
from dataclasses import dataclass, field
from functools import partial

from pygame import FRect

from mahjong_art.formatting import counted, day_text
from mahjong_art.solitaire_words import FILE_FORMATS
from mahjong_client.api import Daily, Run
from mahjong_client.games.solitaire.painter import draw_shape
from mahjong_client.render import theme
from mahjong_client.render.canvas import PAGE, Canvas
from mahjong_client.render.text import Style
from mahjong_client.screens.layout_picker.past_dailies import PastDailies
from mahjong_client.screens.shared.run_titles import run_title
from mahjong_client.ui.controls import Button, RowButton, side_by_side
from mahjong_client.ui.screen import MARGIN
from mahjong_client.ui.tabs import tabs
from mahjong_engine.solitaire.classics import CLASSICS
from mahjong_engine.solitaire.layout import Layout
from mahjong_engine.solitaire.shapes import SHAPES
from mahjong_engine.solitaire.weekdays import WEEKDAYS

_CARD = FRect(MARGIN, 112, 816, 632)
_FIRST_TAB = FRect(_CARD.left + 20, _CARD.top + 20, 126, 40)
_GRID = FRect(_FIRST_TAB.left, _CARD.top + 76, _CARD.width - 40, _CARD.height - 96)
_CLASSIC, _SHAPES, _OWN = "Classic", "Daily shapes", "Your file"
_PAST, _OPEN = "Past days", "Carry on"
_COLUMNS_AND_ROWS = {_CLASSIC: (4, 3), _SHAPES: (7, 4), _OWN: (4, 3), _PAST: (1, 9), _OPEN: (1, 9)}
_ABOUT_FILES = f"Drop a layout file on this window. {FILE_FORMATS}"


@dataclass
class _LayoutButton(Button):
    layout: Layout = field(kw_only=True)

    def draw_face(self, canvas: Canvas, colour: theme.Colour) -> None:
        area = self.area
        picture = FRect(area.left + 10, area.top + 10, area.width - 20, area.height - 42)
        draw_shape(canvas, self.layout, self.layout.full, picture)
        size, at = 16 if area.width > 150 else 12, (area.centerx, area.bottom - 17)
        canvas.text(self.label, at, size, colour, Style.BOLD, "centre", area.width - 6)


class LayoutPickerTabs:
    def __init__(
        self,
        choose: Callable[[Layout], None],
        play: Callable[[Run], None],
        play_day: Callable[[Daily], None],
        past: PastDailies,
    ) -> None:
        self._choose = choose
        self._play = play
        self._play_day = play_day
        self._past = past
        self._layouts: dict[str, Sequence[Layout]] = {_CLASSIC: CLASSICS, _SHAPES: SHAPES, _OWN: ()}
        self._open_runs: Sequence[Run] = ()
        self._refusals: Sequence[str] = ()
        self._tab, self._page = _CLASSIC, 0

    def show_file(self, layouts: Sequence[Layout], refusals: Sequence[str]) -> None:
        self._layouts[_OWN], self._refusals = layouts, refusals
        self._show(_OWN)

    def list_open(self, runs: Sequence[Run]) -> None:
        self._open_runs = runs
        self.turn(0)

    def turn(self, pages: int) -> None:
        self._page = max(0, min(self._page + pages, self._last_page()))
        if pages and self._tab == _PAST:
            self._past.have_at_least((self._page + 2) * len(self._cells()))

    def buttons(self, chosen: Layout) -> list[Button]:
        buttons = tabs(_FIRST_TAB, {tab: tab for tab in _COLUMNS_AND_ROWS}, self._tab, self._show)
        if (last := self._last_page()) > 0:
            earlier, later = side_by_side(FRect(_GRID.right - 96, _FIRST_TAB.top, 96, 40), 2, gap=8)
            buttons.append(Button(earlier, "←", partial(self.turn, -1), enabled=self._page > 0))
            buttons.append(Button(later, "→", partial(self.turn, 1), enabled=self._page < last))
        cells = self._cells()
        first = self._page * len(cells)
        if self._tab == _PAST:
            return buttons + [
                RowButton(
                    cell, _title_of(day), partial(self._play_day, day), note=day_text(day.date)
                )
                for day, cell in zip(self._past.days[first:], cells, strict=False)
            ]
        if self._tab == _OPEN:
            return buttons + [
                RowButton(
                    cell,
                    run_title(run, self._past.is_overdue(run)),
                    partial(self._play, run),
                    note=_begun(run),
                )
                for run, cell in zip(self._open_runs[first:], cells, strict=False)
            ]
        return buttons + [
            _LayoutButton(
                cell,
                layout.name,
                partial(self._choose, layout),
                "chosen" if layout is chosen else "plain",
                layout=layout,
            )
            for layout, cell in zip(self._layouts[self._tab][first:], cells, strict=False)
        ]

    def draw(self, canvas: Canvas, is_foot_free: bool) -> None:
        canvas.card(_CARD)
        refusal = _summary_of(self._refusals)
        if self._tab == _OPEN and not self._open_runs:
            _draw_message(canvas, "No table is open", "One that you leave waits here, paused.")
        elif self._tab == _PAST and not self._past.days:
            advice = "Each daily comes here an hour after its day ends."
            _draw_message(canvas, "No past days yet", advice)
        elif self._tab == _OWN and not self._layouts[_OWN]:
            if refusal:
                _draw_message(canvas, "This file cannot be opened", refusal, theme.CORAL)
            else:
                _draw_message(canvas, "Your own layouts", _ABOUT_FILES)
        elif self._tab == _OWN and is_foot_free:
            canvas.paragraph(refusal, (PAGE.centerx, 764), 1152, 14, theme.CORAL, "centre")

    def _show(self, tab: str) -> None:
        self._tab, self._page = tab, 0

    def _cells(self) -> list[FRect]:
        columns, rows = _COLUMNS_AND_ROWS[self._tab]
        pitch = (_GRID.height + 8) / rows
        lines = (FRect(_GRID.x, _GRID.y + pitch * row, _GRID.w, pitch - 8) for row in range(rows))
        return [cell for line in lines for cell in side_by_side(line, columns, gap=8)]

    def _last_page(self) -> int:
        listed: dict[str, Sized] = {**self._layouts, _PAST: self._past.days, _OPEN: self._open_runs}
        return (len(listed[self._tab]) - 1) // len(self._cells())


def _title_of(daily: Daily) -> str:
    return f"Daily #{daily.number} · {WEEKDAYS[daily.date.weekday()].difficulty}"


def _begun(run: Run) -> str:
    begun = run.created_at.astimezone()
    return f"Begun on {begun.day} {begun:%B} at {begun:%H:%M}"


def _summary_of(refusals: Sequence[str]) -> str:
    if len(refusals) <= 2:
        return " ".join(refusals)
    return f"{refusals[0]} {counted(len(refusals) - 1, 'more board')} are refused too."


def _draw_message(
    canvas: Canvas, heading: str, detail: str, colour: theme.Colour = theme.MUTED
) -> None:
    x, y = _GRID.center
    canvas.tile("5z", (x, y - 110), 60, angle=-6)
    canvas.text(heading, (x, y - 26), 30, style=Style.DISPLAY, align="centre")
    canvas.paragraph(detail, (x, y + 20), 620, 17, colour, "centre")
