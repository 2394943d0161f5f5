"""Who has won most under each rule set, a page at a time."""

from functools import partial
from typing import Unpack

from pygame import FRect

from mahjong_art.formatting import signed
from mahjong_client.api import Refused, TableStandings
from mahjong_client.api.client import PageOptions
from mahjong_client.render import theme
from mahjong_client.render.canvas import Canvas
from mahjong_client.ui.context import AppContext
from mahjong_client.ui.controls import Button, side_by_side
from mahjong_client.ui.leaderboard_rows import draw_rank, row_area
from mahjong_client.ui.rows import RowLink, draw_figure_headings, draw_figures, draw_nothing_here
from mahjong_client.ui.screen import Screen
from mahjong_client.ui.tabs import TABLE_GAME_LABELS, tabs
from mahjong_protocol.problems import Code

_CARD = FRect(200, 116, 880, 628)
_ROWS, _ROW_HEIGHT = 10, 44
_LIST = FRect(_CARD.left + 20, _CARD.top + 116, _CARD.width - 40, _ROWS * _ROW_HEIGHT)
_PAGING = side_by_side(FRect(_LIST.right - 480, _CARD.bottom - 60, 480, 42), 4, gap=8)


class TableStandingsScreen(Screen):
    title = "Standings"

    def __init__(self, context: AppContext, game: str) -> None:
        super().__init__(context)
        self._game = game
        self._page: TableStandings | None = None

    def enter(self) -> None:
        if self._page is None:
            self._load()

    def controls(self) -> list[Button]:
        first_tab = FRect(_LIST.left, _CARD.top + 20, 140, 44)
        buttons = tabs(first_tab, TABLE_GAME_LABELS, self._game, self._change_game)
        if (page := self._page) and page.total:
            for index, entry in enumerate(page.entries):
                profile = partial(self._open_profile, entry.name)
                buttons.append(RowLink(row_area(_LIST, _ROW_HEIGHT, index), entry.name, profile))
            top, me, higher, lower = _PAGING
            buttons += [
                Button(top, "Top", self._load, enabled=bool(page.previous)),
                Button(me, "Around me", partial(self._load, around=self.context.session.name)),
                Button(
                    higher, "↑ Higher", partial(self.turn_page, -1), enabled=bool(page.previous)
                ),
                Button(lower, "↓ Lower", partial(self.turn_page, 1), enabled=bool(page.next)),
            ]
        return [*buttons, self.back_button()]

    def show_error(self, error: Exception) -> None:
        super().show_error(error)
        if isinstance(error, Refused) and error.code == Code.NOT_ON_BOARD:
            self.error_text = "You have yet to finish a hand under these rules."

    def turn_page(self, pages: int) -> None:
        if self._page and pages < 0 and self._page.previous:
            self._load(before=self._page.previous)
        elif self._page and pages > 0 and self._page.next:
            self._load(after=self._page.next)

    def paint(self, canvas: Canvas, now: int) -> None:
        canvas.card(_CARD)
        reckoning = "Points are all that a player has won, less what they have paid."
        canvas.text(reckoning, (_LIST.right - 16, _CARD.top + 42), 16, theme.MUTED, align="right")
        if self._page is None:
            return
        if not self._page.entries:
            draw_nothing_here(canvas, _LIST, "No one has finished a hand yet.")
            return
        headings = row_area(_LIST, _ROW_HEIGHT, 0).move(0, -40)
        canvas.caption("Rank", (headings.left + 44, headings.centery), "centre")
        canvas.caption("Name", (headings.left + 96, headings.centery))
        draw_figure_headings(canvas, ("Hands", "Wins", "Points"), headings)
        for index, entry in enumerate(self._page.entries):
            row = row_area(_LIST, _ROW_HEIGHT, index)
            if entry.name == self.context.session.name:
                canvas.box(row, theme.tint(theme.GOLD, 36), theme.tint(theme.GOLD, 110), 10)
            draw_rank(canvas, entry.rank, row.left + 44, row.centery)
            canvas.text(entry.name, (row.left + 96, row.centery), 18, fit=380)
            figures = f"{entry.played:,}", f"{entry.wins:,}", signed(entry.score)
            draw_figures(canvas, figures, row, bright=2)

    def _change_game(self, game: str) -> None:
        self._game, self._page = game, None
        self._load()

    def _load(self, **browsing: Unpack[PageOptions]) -> None:
        browsing["limit"] = _ROWS
        fetch = partial(self.context.session.client.table_standings, self._game, **browsing)
        self.run_task(fetch, partial(setattr, self, "_page"))

    def _open_profile(self, name: str) -> None:
        self.navigator.open_profile(name, self._game)
