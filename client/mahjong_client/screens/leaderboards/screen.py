"""The leaderboards, a page at a time."""

from collections.abc import Iterator
from datetime import date
from functools import partial

import pygame

from mahjong_client.api import Entry
from mahjong_client.leaderboards import (
    RECORD_BOARDS,
    LeaderboardChoice,
    LeaderboardKind,
    csv_of,
    leaderboards_of,
)
from mahjong_client.local.downloads import save_download
from mahjong_client.render import theme
from mahjong_client.render.canvas import PAGE, Canvas
from mahjong_client.screens.leaderboards import drawing
from mahjong_client.screens.leaderboards.calendar import CalendarDialog
from mahjong_client.screens.leaderboards.queries import (
    AvailableDays,
    FetchedLeaderboard,
    LeaderboardQuery,
)
from mahjong_client.screens.shared.sharing import share_run
from mahjong_client.ui.context import AppContext
from mahjong_client.ui.controls import Button, Control
from mahjong_client.ui.events import Input, is_key
from mahjong_client.ui.rows import RowLink, focus_in_column
from mahjong_client.ui.screen import Screen
from mahjong_client.ui.tabs import GAME_LABELS, tabs
from mahjong_client.ui.text_field import TextField
from mahjong_engine.registry import MAIN_GAME
from mahjong_protocol.records import Record

_OF_SINGLE_RUNS = ("daily", "single", "best-single")


class LeaderboardScreen(Screen):
    title = "Leaderboard"

    def __init__(
        self,
        context: AppContext,
        day: date | None = None,
        around_me: bool = False,
        game: str = MAIN_GAME,
        kind: LeaderboardKind = "daily",
    ) -> None:
        super().__init__(context)
        self.found: FetchedLeaderboard | None = None
        self._days: AvailableDays | None = None
        self._query = LeaderboardQuery(
            LeaderboardChoice(kind, day or date.max, game), around_me=around_me
        )
        self._search = TextField(drawing.SEARCH, "Search by name", self._focus_first_row)
        self._notice: str | None = None

    def enter(self) -> None:
        if self._days:
            self._load(self._query)
        else:
            fetch = partial(
                AvailableDays.fetch, self.context.session.client, self._query.leaderboard.game
            )
            self.run_task(fetch, self._begin)

    def update(self, now: int) -> None:
        # One search at a time, so that fast typing does not flood the server.
        if self._days and not self.is_busy and self._search.text.strip() != self._query.search:
            self._load(self._query.from_the_top()._replace(search=self._search.text.strip()))

    def controls(self) -> list[Control]:
        controls: list[Control] = []
        if self._days:
            controls += [*self._board_controls(self._days), *self._page_controls()]
        if self.error_text and not self.found:
            controls.append(Button(drawing.RETRY, "Try again", self.enter, "primary"))
        games = tabs(
            drawing.FIRST_GAME, GAME_LABELS, self._query.leaderboard.game, self._change_game
        )
        return [*controls, self.back_button(), *games]

    def handle(self, event: Input, now: int) -> None:
        if is_key(event, pygame.K_f, command=True):
            self.focus = drawing.SEARCH
        elif is_key(event, pygame.K_ESCAPE) and self._search.text:
            self._clear_search()
        elif is_key(event, pygame.K_DOWN) and self.focus in (None, drawing.SEARCH):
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
        canvas.card(drawing.CARD)
        if self._days:
            leaderboard = self._query.leaderboard
            drawing.draw_heading(canvas, leaderboard, self._days.dealt[leaderboard.day])
        if self.found:
            drawing.draw_page(canvas, self.found, self.context.session.name)
        if self._notice and not self.error_text:
            canvas.text(self._notice, (PAGE.centerx, 772), 16, theme.JADE, align="centre", fit=1220)

    def _board_controls(self, days: AvailableDays) -> Iterator[Control]:
        query, leaderboard = self._query, self._query.leaderboard
        yield from tabs(
            drawing.FIRST_TAB, _tabs_of(leaderboard), leaderboard.kind, self._change_kind
        )
        if leaderboard.kind in RECORD_BOARDS:
            twin = LeaderboardChoice(
                RECORD_BOARDS[leaderboard.kind][1], days.today, leaderboard.game
            )
            area, label = (
                (drawing.EARLIER, "Today")
                if twin.wording.is_dated
                else (drawing.WATCH_PAR, "All time")
            )
            yield Button(area, label, partial(self._switch_to, twin))
        toggle = partial(self._load, query.from_the_top()._replace(following=not query.following))
        yield Button(
            drawing.FOLLOWING, "Following", toggle, "chosen" if query.following else "plain"
        )
        yield self._search
        yield Button(drawing.EXPORT, "Export CSV", self._export)
        if leaderboard.wording.is_dated:
            yield self._step_button(drawing.EARLIER, "← Earlier", days.beside(leaderboard, -1))
            if leaderboard.kind == "daily" and (
                par_run_id := days.dealt[leaderboard.day].par_run_id
            ):
                yield Button(drawing.WATCH_PAR, "Watch par", partial(self._watch, par_run_id))
            yield Button(drawing.CALENDAR, "Calendar", partial(self._open_calendar, days))
            yield self._step_button(drawing.LATER, "Later →", days.beside(leaderboard, 1))

    def _step_button(self, area: pygame.FRect, label: str, to: LeaderboardChoice | None) -> Button:
        return Button(
            area, label, partial(self._switch_to, to or self._query.leaderboard), enabled=bool(to)
        )

    def _page_controls(self) -> Iterator[Control]:
        if self.found is None or not self.found.page.total:
            return
        query, page, own = self.found
        for index, entry in enumerate(page.entries):
            row = drawing.row_of(query.leaderboard, index)
            yield RowLink(row, entry.name, partial(self._open_profile, entry.name))
            if isinstance(entry, Entry | Record):
                watch = partial(self._watch, entry.run_id)
                yield Button(drawing.replay_link_beside(row), "Replay", watch, "link")
        has_higher, has_lower = bool(page.previous), bool(page.next)
        yield Button(
            drawing.TOP, "Top", partial(self._load, query.from_the_top()), enabled=has_higher
        )
        yield Button(drawing.AROUND_ME, "Around me", self._find_me, enabled=own is not None)
        # An average has no one run to share.
        if isinstance(own, Entry | Record) and query.leaderboard.kind in _OF_SINGLE_RUNS:
            share = partial(share_run, self, own.run_id, partial(setattr, self, "_notice"))
            yield Button(drawing.SHARE, "Share", share, "chosen")
        yield Button(drawing.HIGHER, "↑ Higher", partial(self.turn_page, -1), enabled=has_higher)
        yield Button(drawing.LOWER, "↓ Lower", partial(self.turn_page, 1), enabled=has_lower)

    def _begin(self, days: AvailableDays) -> None:
        self._days, leaderboard = days, self._query.leaderboard
        day = leaderboard.day if leaderboard.day in days.dealt else days.today
        self._load(self._query._replace(leaderboard=leaderboard._replace(day=day)))

    def _change_game(self, game: str) -> None:
        leaderboard = self._query.leaderboard
        kind = leaderboard.kind if leaderboard.kind in leaderboards_of(game) else "daily"
        self._query = self._query.from_the_top()._replace(
            leaderboard=LeaderboardChoice(kind, leaderboard.day, game)
        )
        self._days = self.found = None
        self.enter()

    def _change_kind(self, kind: LeaderboardKind) -> None:
        self._switch_to(self._query.leaderboard._replace(kind=kind))

    def _switch_to(self, leaderboard: LeaderboardChoice) -> None:
        self._load(self._query.from_the_top()._replace(leaderboard=leaderboard))

    def _open_calendar(self, days: AvailableDays) -> None:
        leaderboard = self._query.leaderboard

        def pick(day: date) -> None:
            self._query = self._query.from_the_top()._replace(
                leaderboard=leaderboard._replace(day=day)
            )

        self.show_dialog(CalendarDialog(self.context, days, leaderboard.day, pick))

    def _open_profile(self, name: str) -> None:
        self.navigator.open_profile(name, self._query.leaderboard.game)

    def _watch(self, run_id: str) -> None:
        self.navigator.open_replay(run_id)

    def _find_me(self) -> None:
        self._clear_search()
        self._load(self._query.from_the_top()._replace(search="", around_me=True))

    def _clear_search(self) -> None:
        self._search = TextField(drawing.SEARCH, self._search.label, self._focus_first_row)

    def _focus_first_row(self) -> None:
        self.focus = drawing.row_of(self._query.leaderboard, 0)

    def _export(self) -> None:
        client, leaderboard = self.context.session.client, self._query.leaderboard
        fetch = partial(csv_of, client, leaderboard.kind, leaderboard.day, leaderboard.game)
        self._notice, self.error_text = "Exporting the whole board…", None
        # Not `run_task`, or turning a page meanwhile would lose word of where the file went.
        self.context.tasks.start(
            lambda: save_download(leaderboard.csv_name, fetch()),
            partial(setattr, self, "_notice"),
            self.show_error,
        )

    def _load(self, query: LeaderboardQuery) -> None:
        if self.found and self.found.query.leaderboard != query.leaderboard:
            self.found = None
        self._query, self._notice, session = query, None, self.context.session
        self.run_task(
            partial(FetchedLeaderboard.fetch, session.client, query, session.name), self._show
        )

    def _show(self, found: FetchedLeaderboard) -> None:
        self.found = found


def _tabs_of(shown: LeaderboardChoice) -> dict[LeaderboardKind, str]:
    """A record's two boards share a tab, which keeps to a day or all time as the shown one does."""
    is_dated = shown.kind not in RECORD_BOARDS or shown.wording.is_dated
    return {
        kind: wording.tab
        for kind, wording in leaderboards_of(shown.game).items()
        if kind not in RECORD_BOARDS or wording.is_dated == is_dated
    }
