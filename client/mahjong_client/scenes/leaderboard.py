"""The leaderboards, a page at a time."""

from collections.abc import Iterator
from datetime import date
from functools import partial

import pygame

from mahjong_client.api import Entry
from mahjong_client.boards import Board, Kind, boards_of
from mahjong_client.downloads import save_download
from mahjong_client.render import theme
from mahjong_client.render.canvas import PAGE, Canvas
from mahjong_client.scenes.boards import sheet
from mahjong_client.scenes.boards.browser import Days, Found, Query
from mahjong_client.scenes.boards.calendar import CalendarScene
from mahjong_client.scenes.boards.rows import RowLink, focus_in_column
from mahjong_client.scenes.boards.tabs import GAME_LABELS, tabs
from mahjong_client.scenes.profile import ProfileScene
from mahjong_client.scenes.replay import ReplayScene
from mahjong_client.ui.controls import Button, Control
from mahjong_client.ui.events import Input, Key
from mahjong_client.ui.scene import Scene
from mahjong_client.ui.stage import Stage
from mahjong_client.ui.text_field import TextField
from mahjong_engine.registry import MAIN_GAME


class LeaderboardScene(Scene):
    title = "Leaderboard"

    def __init__(
        self, stage: Stage, day: date | None = None, around_me: bool = False, game: str = MAIN_GAME
    ) -> None:
        super().__init__(stage)
        self.found: Found | None = None
        self._days: Days | None = None
        self._query = Query(Board("daily", day or date.max, game), around_me=around_me)
        self._search = TextField(sheet.SEARCH, "Search by name", self._focus_first_row)
        self._notice: str | None = None

    def enter(self) -> None:
        if self._days:
            self._load(self._query)
        else:
            fetch = partial(Days.fetch, self.stage.session.client, self._query.board.game)
            self.ask(fetch, self._begin)

    def update(self, now: int) -> None:
        # One search at a time, so that fast typing does not flood the server.
        if self._days and not self.is_busy and self._search.text.strip() != self._query.search:
            self._load(self._query.from_the_top()._replace(search=self._search.text.strip()))

    def controls(self) -> list[Control]:
        controls: list[Control] = []
        if self._days:
            controls += [*self._board_controls(self._days), *self._page_controls()]
        if self.trouble and not self.found:
            controls.append(Button(sheet.RETRY, "Try again", self.enter, "primary"))
        games = tabs(sheet.FIRST_GAME, GAME_LABELS, self._query.board.game, self._change_game)
        return [*controls, self.back_button(), *games]

    def handle(self, event: Input, now: int) -> None:
        if event == Key(pygame.K_f, command=True):
            self.focus = sheet.SEARCH
        elif event == Key(pygame.K_ESCAPE) and self._search.text:
            self._clear_search()
        elif event == Key(pygame.K_DOWN) and self.focus in (None, sheet.SEARCH):
            self._focus_first_row()
        elif focus := focus_in_column(self.controls(), self.focus, event):
            self.focus = focus
        else:
            super().handle(event, now)

    def turn_page(self, pages: int) -> None:
        if self.found and not self.is_busy:
            page, top = self.found.page, self._query.from_the_top()
            if pages < 0 and page.previous:
                self._load(top._replace(before=page.previous))
            elif pages > 0 and page.next:
                self._load(top._replace(after=page.next))

    def paint(self, canvas: Canvas, now: int) -> None:
        canvas.card(sheet.CARD)
        if self._days:
            board = self._query.board
            sheet.draw_heading(canvas, board, self._days.dealt[board.day])
        if self.found:
            sheet.draw_page(canvas, self.found, self.stage.session.name)
        if self._notice and not self.trouble:
            canvas.text(self._notice, (PAGE.centerx, 772), 16, theme.JADE, align="centre", fit=1220)

    def _board_controls(self, days: Days) -> Iterator[Control]:
        query, board = self._query, self._query.board
        kinds = {kind: wording.tab for kind, wording in boards_of(board.game).items()}
        yield from tabs(sheet.FIRST_TAB, kinds, board.kind, self._change_kind)
        toggle = partial(self._load, query.from_the_top()._replace(following=not query.following))
        yield Button(sheet.FOLLOWING, "Following", toggle, "chosen" if query.following else "plain")
        yield self._search
        yield Button(sheet.EXPORT, "Export CSV", self._export)
        if board.wording.is_dated:
            yield self._step_button(sheet.EARLIER, "← Earlier", days.beside(board, -1))
            if board.kind == "daily" and (par_run_id := days.dealt[board.day].par_run_id):
                yield Button(sheet.WATCH_PAR, "Watch par", partial(self._watch, par_run_id))
            yield Button(sheet.CALENDAR, "Calendar", partial(self._open_calendar, days))
            yield self._step_button(sheet.LATER, "Later →", days.beside(board, 1))

    def _step_button(self, area: pygame.FRect, label: str, to: Board | None) -> Button:
        return Button(
            area, label, partial(self._switch_to, to or self._query.board), enabled=bool(to)
        )

    def _page_controls(self) -> Iterator[Control]:
        if self.found is None or not self.found.page.total:
            return
        query, page, own = self.found
        for index, entry in enumerate(page.entries):
            row = sheet.row_of(query.board, index)
            yield RowLink(row, entry.name, partial(self._open_profile, entry.name))
            if isinstance(entry, Entry):
                watch = partial(self._watch, entry.run_id)
                yield Button(sheet.replay_link_beside(row), "Replay", watch, "link")
        has_higher, has_lower = bool(page.previous), bool(page.next)
        yield Button(
            sheet.TOP, "Top", partial(self._load, query.from_the_top()), enabled=has_higher
        )
        yield Button(sheet.AROUND_ME, "Around me", self._find_me, enabled=own is not None)
        yield Button(sheet.HIGHER, "↑ Higher", partial(self.turn_page, -1), enabled=has_higher)
        yield Button(sheet.LOWER, "↓ Lower", partial(self.turn_page, 1), enabled=has_lower)

    def _begin(self, days: Days) -> None:
        self._days, board = days, self._query.board
        day = board.day if board.day in days.dealt else days.today
        self._load(self._query._replace(board=board._replace(day=day)))

    def _change_game(self, game: str) -> None:
        board = self._query.board
        kind = board.kind if board.kind in boards_of(game) else "daily"
        self._query = self._query.from_the_top()._replace(board=Board(kind, board.day, game))
        self._days = self.found = None
        self.enter()

    def _change_kind(self, kind: Kind) -> None:
        self._switch_to(self._query.board._replace(kind=kind))

    def _switch_to(self, board: Board) -> None:
        self._load(self._query.from_the_top()._replace(board=board))

    def _open_calendar(self, days: Days) -> None:
        board = self._query.board

        def pick(day: date) -> None:
            self._query = self._query.from_the_top()._replace(board=board._replace(day=day))

        self.stage.push(CalendarScene(self.stage, days, board.day, pick))

    def _open_profile(self, name: str) -> None:
        self.stage.push(ProfileScene(self.stage, name, self._query.board.game))

    def _watch(self, run_id: str) -> None:
        self.stage.push(ReplayScene(self.stage, run_id))

    def _find_me(self) -> None:
        self._clear_search()
        self._load(self._query.from_the_top()._replace(search="", around_me=True))

    def _clear_search(self) -> None:
        self._search = TextField(sheet.SEARCH, self._search.label, self._focus_first_row)

    def _focus_first_row(self) -> None:
        self.focus = sheet.row_of(self._query.board, 0)

    def _export(self) -> None:
        client, board = self.stage.session.client, self._query.board
        fetch = partial(client.board_csv, board.kind, board.day, game=board.game)
        self._notice, self.trouble = "Exporting the whole board…", None
        # Not `ask`, or turning a page meanwhile would lose word of where the file went.
        self.stage.errands.start(
            lambda: save_download(board.csv_name, fetch()),
            partial(setattr, self, "_notice"),
            self.complain,
        )

    def _load(self, query: Query) -> None:
        if self.found and self.found.query.board != query.board:
            self.found = None
        self._query, self._notice, session = query, None, self.stage.session
        self.ask(partial(Found.fetch, session.client, query, session.name), self._show)

    def _show(self, found: Found) -> None:
        self.found = found
