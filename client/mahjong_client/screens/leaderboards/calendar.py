"""A month's calendar, for picking any day in a few clicks."""

from calendar import Calendar, day_abbr
from collections.abc import Callable
from datetime import date
from functools import partial

from pygame import FRect

from mahjong_client.render import theme
from mahjong_client.render.canvas import Canvas
from mahjong_client.render.text import Style
from mahjong_client.screens.leaderboards.queries import AvailableDays
from mahjong_client.ui.context import AppContext
from mahjong_client.ui.controls import Button, side_by_side
from mahjong_client.ui.events import Input, PointerEvent
from mahjong_client.ui.rows import focus_in_column
from mahjong_client.ui.screen import Screen

_CARD = FRect(370, 120, 540, 560)
_INNER = _CARD.inflate(-56, 0)


def _week(index: int) -> list[FRect]:
    return side_by_side(FRect(_INNER.left, _CARD.top + 168 + 50 * index, _INNER.w, 44), 7, gap=6)


def _months_since_year_zero(day: date) -> int:
    return 12 * day.year + day.month - 1


class CalendarDialog(Screen):
    is_overlay = True

    def __init__(
        self, context: AppContext, days: AvailableDays, chosen: date, pick: Callable[[date], None]
    ) -> None:
        super().__init__(context)
        self._days, self._chosen, self._pick = days, chosen, pick
        self._month = chosen.replace(day=1)
        self.focus = self._cells()[chosen]

    def controls(self) -> list[Button]:
        turns = [("← Year", -12), ("← Month", -1), ("Month →", 1), ("Year →", 12)]
        bar = side_by_side(FRect(_INNER.left, _CARD.top + 80, _INNER.width, 38), len(turns), gap=6)
        today, close = side_by_side(FRect(_INNER.left, _CARD.bottom - 76, _INNER.width, 48), 2)
        return [
            *(
                Button(
                    area,
                    label,
                    partial(self.turn_page, by),
                    enabled=self._month_at(by) != self._month,
                )
                for (label, by), area in zip(turns, bar, strict=True)
            ),
            *(
                Button(
                    area,
                    str(day.day),
                    partial(self._choose, day),
                    "chosen" if day == self._chosen else "plain",
                    enabled=day in self._days.dealt,
                )
                for day, area in self._cells().items()
            ),
            Button(today, "Today", partial(self._choose, self._days.today)),
            Button(close, "Close", self.back),
        ]

    def handle(self, event: Input, now: int) -> None:
        if focus := focus_in_column(self.controls(), self.focus, event):
            self.focus = focus
        elif (
            isinstance(event, PointerEvent)
            and event.action == "press"
            and not _CARD.collidepoint(event.at)
        ):
            self.back()
        else:
            super().handle(event, now)

    def turn_page(self, pages: int) -> None:
        self._month = self._month_at(pages)

    def paint(self, canvas: Canvas, now: int) -> None:
        canvas.box(_CARD, theme.SOLID)
        at = (_CARD.centerx, _CARD.top + 44)
        canvas.text(f"{self._month:%B %Y}", at, 30, style=Style.DISPLAY, align="centre")
        for name, cell in zip(day_abbr, _week(0), strict=True):
            canvas.caption(name, (cell.centerx, cell.top - 20), "centre")

    def _cells(self) -> dict[date, FRect]:
        weeks = Calendar().monthdatescalendar(self._month.year, self._month.month)
        return {
            day: area
            for index, week in enumerate(weeks)
            for day, area in zip(week, _week(index), strict=True)
            if day.month == self._month.month
        }

    def _month_at(self, months_on: int) -> date:
        """It stops at the server's first month, and at this one."""
        first, last = map(_months_since_year_zero, (min(self._days.dealt), self._days.today))
        wanted = _months_since_year_zero(self._month) + months_on
        year, month = divmod(min(max(wanted, first), last), 12)
        return date(year, month + 1, 1)

    def _choose(self, day: date) -> None:
        self._pick(day)
        self.navigator.go_back()
