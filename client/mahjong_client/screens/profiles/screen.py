"""A player's page in each game: streaks, history and achievements, or four-player hands."""

from collections.abc import Iterator
from datetime import date
from functools import partial
from typing import NamedTuple, Self

from pygame import FRect

from mahjong_client.api import Client, Profile
from mahjong_client.render import theme
from mahjong_client.render.canvas import PAGE, Canvas
from mahjong_client.render.text import Style
from mahjong_client.screens.profiles import cards
from mahjong_client.screens.profiles.awards import draw_awards
from mahjong_client.screens.profiles.table_hands import draw_hands, draw_standing, hand_area
from mahjong_client.screens.profiles.tournament_wins import draw_wins, win_area
from mahjong_client.screens.shared.entering import enter_tournament
from mahjong_client.ui.context import AppContext
from mahjong_client.ui.controls import Button, side_by_side
from mahjong_client.ui.events import Input
from mahjong_client.ui.rows import RowLink, focus_in_column
from mahjong_client.ui.screen import MARGIN, Screen
from mahjong_client.ui.tabs import labels_of, tabs
from mahjong_engine.registry import GAMES, MAIN_GAME, RACE_GAMES, SOLO_GAMES
from mahjong_protocol.tables import TableProfile
from mahjong_protocol.tournaments import TournamentWin

_FOLLOW = FRect(PAGE.right - MARGIN - 140, 42, 140, 44)
_FIRST_GAME = FRect(MARGIN, 114, 115, 42)
_LAST_VIEW = FRect(PAGE.right - MARGIN - 140, 114, 140, 42)
_DAYS, _AWARDS, _WINS = "Days", "Achievements", "Tournaments"


def _views_of(game: str) -> list[str]:
    if game not in SOLO_GAMES:
        return []
    return [_DAYS, _AWARDS, _WINS] if game in RACE_GAMES else [_DAYS, _AWARDS]


class _ProfilePage(NamedTuple):
    game: str
    profile: Profile
    tables: TableProfile | None
    older: str | None
    """Where the next page starts, if there is one."""

    @classmethod
    def fetch(cls, client: Client, name: str, game: str, start: str | None) -> Self:
        rows = cards.HISTORY_ROWS
        if game not in SOLO_GAMES:
            tables = client.table_profile(game, name, limit=rows, before=start)
            return cls(game, client.profile(name, limit=1), tables, tables.next)
        before = date.fromisoformat(start) if start else None
        # One more than fits, to learn whether there is an older page.
        profile = client.profile(name, limit=rows + 1, before=before, game=game)
        older = profile.history[rows - 1].day.isoformat() if len(profile.history) > rows else None
        return cls(
            game, profile.model_copy(update={"history": profile.history[:rows]}), None, older
        )


class ProfileScreen(Screen):
    def __init__(self, context: AppContext, name: str, game: str = MAIN_GAME) -> None:
        super().__init__(context)
        self._name, self._game = name, game
        self._page: _ProfilePage | None = None
        self._starts: list[str | None] = [None]
        """Where each page of the history starts, down to the one on show."""
        self._view = _DAYS
        self._first_win = 0

    def enter(self) -> None:
        self._load(self._game, self._starts)

    def controls(self) -> list[Button]:
        if (page := self._page) is None:
            retry = Button(FRect(540, 400, 200, 50), "Try again", self.enter, "primary")
            return [retry, self.back_button()] if self.error_text else [self.back_button()]
        controls: list[Button] = []
        if page.profile.name != self.context.session.name:
            label, followed = (
                "Unfollow" if page.profile.followed else "Follow",
                page.profile.followed,
            )
            follow = partial(self._set_followed, not followed)
            controls.append(Button(_FOLLOW, label, follow, "plain" if followed else "chosen"))
        controls += tabs(_FIRST_GAME, labels_of(GAMES), page.game, self._change_game)
        views = {view: view for view in _views_of(page.game)}
        first_view = _LAST_VIEW.move((1 - len(views)) * (_LAST_VIEW.width + 8), 0)
        controls += tabs(first_view, views, self._view, partial(setattr, self, "_view"))
        if self._view == _DAYS:
            controls += self._links(page)
            controls += self._paging(len(self._starts) > 1, page.older is not None)
        elif self._view == _WINS:
            controls += self._win_links()
            controls += self._paging(self._first_win > 0, self._has_older_wins())
        return [*controls, self.back_button()]

    def handle(self, event: Input, now: int) -> None:
        if focus := focus_in_column(self.controls(), self.focus, event):
            self.focus = focus
        else:
            super().handle(event, now)

    def turn_page(self, pages: int) -> None:
        if self._view == _WINS:
            if pages < 0 or self._has_older_wins():
                self._first_win = max(0, self._first_win + pages * cards.HISTORY_ROWS)
        elif pages > 0 and self._page and self._page.older:
            self._load(self._game, [*self._starts, self._page.older])
        elif pages < 0 and len(self._starts) > 1:
            self._load(self._game, self._starts[:-1])

    def paint(self, canvas: Canvas, now: int) -> None:
        name = self._page.profile.name if self._page else self._name
        canvas.text(name, (PAGE.centerx, 50), 38, theme.IVORY, Style.DISPLAY, "centre", 820)
        if self._page is None:
            return
        game, profile, tables, _ = self._page
        cards.draw_byline(canvas, profile)
        if tables:
            draw_standing(canvas, tables)
            draw_hands(canvas, tables.hands)
            return
        cards.draw_totals(canvas, game, profile)
        if self._view == _AWARDS:
            draw_awards(canvas, profile.achievements)
        elif self._view == _WINS:
            draw_wins(canvas, self._wins()[: cards.HISTORY_ROWS], len(profile.tournament_wins))
        else:
            cards.draw_bests(canvas, game, profile.bests)
            cards.draw_history(canvas, game, profile.history)

    def _links(self, page: _ProfilePage) -> Iterator[Button]:
        if page.tables:
            for index, hand in enumerate(page.tables.hands):
                watch = partial(self._watch_hand, hand.id)
                yield RowLink(hand_area(index), f"Hand {hand.number}", watch)
            return
        for index, best in enumerate(page.profile.bests):
            watch = partial(self._watch_run, best.run_id)
            yield RowLink(cards.best_area(index), f"Best {index + 1}", watch)
        for index, played in enumerate(page.profile.history):
            watch = partial(self._watch_run, played.run_id)
            yield RowLink(cards.history_area(index), f"Daily #{played.number}", watch)

    def _wins(self) -> list[TournamentWin]:
        """From the first on show."""
        return self._page.profile.tournament_wins[self._first_win :] if self._page else []

    def _has_older_wins(self) -> bool:
        return len(self._wins()) > cards.HISTORY_ROWS

    def _win_links(self) -> Iterator[Button]:
        for index, win in enumerate(self._wins()[: cards.HISTORY_ROWS]):
            if win.code:
                open_it = partial(enter_tournament, self, win.code, joins=False)
                yield RowLink(win_area(index), win.name, open_it)

    def _paging(self, has_newer: bool, has_older: bool) -> Iterator[Button]:
        if has_newer or has_older:
            newer, older = side_by_side(cards.PAGING, 2, gap=10)
            yield Button(newer, "↑ Newer", partial(self.turn_page, -1), enabled=has_newer)
            yield Button(older, "↓ Older", partial(self.turn_page, 1), enabled=has_older)

    def _watch_run(self, run_id: str) -> None:
        self.navigator.open_replay(run_id)

    def _watch_hand(self, hand_id: str) -> None:
        self.navigator.open_hand_replay(hand_id)

    def _change_game(self, game: str) -> None:
        self._first_win = 0
        self._load(game, [None])

    def _set_followed(self, is_followed: bool) -> None:
        client = self.context.session.client
        change = client.follow if is_followed else client.unfollow
        self.run_task(partial(change, self._name), lambda _: self.enter())

    def _load(self, game: str, starts: list[str | None]) -> None:
        def show(page: _ProfilePage) -> None:
            self._page, self._game, self._starts = page, game, starts
            self._view = self._view if self._view in _views_of(game) else _DAYS

        self.run_task(
            partial(_ProfilePage.fetch, self.context.session.client, self._name, game, starts[-1]),
            show,
        )
