"""Home: a banner for tries, a card for each game's daily, and buttons to the other screens."""

from datetime import timedelta
from functools import partial

import pygame
from pygame import FRect

from mahjong_art.formatting import clock_text, day_text
from mahjong_client.api import Daily, Refused, Run
from mahjong_client.api.entry_links import EntryLink
from mahjong_client.api.live_run import monotonic_ms
from mahjong_client.games.registry import GAME_UIS
from mahjong_client.local.session import server_label
from mahjong_client.render import theme
from mahjong_client.render.canvas import PAGE, Canvas
from mahjong_client.render.text import Style
from mahjong_client.screens.home.buttons import GAME_ROUTES, SMALL_ROUTES
from mahjong_client.screens.home.daily_card import DailyCard
from mahjong_client.screens.home.tries_banner import TriesBanner
from mahjong_client.screens.shared.challenges import paste_challenge
from mahjong_client.screens.shared.sharing import share_run
from mahjong_client.ui import clipboard
from mahjong_client.ui.context import AppContext
from mahjong_client.ui.controls import Button, Control, TileButton, side_by_side
from mahjong_client.ui.events import Input, is_key
from mahjong_client.ui.screen import MARGIN, Screen
from mahjong_engine.registry import RECORD_GAMES
from mahjong_protocol.problems import Code

_ACCOUNT = FRect(752, 36, 464, 44)
_TRIES = FRect(MARGIN, 112, 1152, 100)
_DAILIES = FRect(MARGIN, 226, 1152, 384)
_ROUTES = FRect(MARGIN, 624, 1152, 78)
_FOOT = FRect(808, 714, 408, 40)
_GAP = 14
_REFRESH_MS = 10_000


class HomeScreen(Screen):
    _refresh_at = 0

    def __init__(self, context: AppContext) -> None:
        super().__init__(context)
        self.cards: list[DailyCard] = []
        self.banners: list[TriesBanner] = []
        self._shared: str | None = None
        self.notice = context.preferences.notice

    def enter(self) -> None:
        context, session = self.context, self.context.session
        self.focus = self._shared = None
        # New cards, so that an answer meant for an earlier visit or player is never shown.
        cards: list[DailyCard] = []
        self.cards = cards
        report = partial(self._on_fetched, cards)
        for game, area in zip(GAME_UIS, side_by_side(_DAILIES, len(GAME_UIS), _GAP), strict=True):
            cards.append(DailyCard(context, game, area, report, self._share))
        banners = zip(RECORD_GAMES, side_by_side(_TRIES, len(RECORD_GAMES), _GAP), strict=True)
        self.banners = [TriesBanner(context, game, area) for game, area in banners]
        if session.player and context.after_sign_in:
            go, context.after_sign_in, session.run_to_resume = context.after_sign_in, None, None
            go(self.navigator)
        elif session.player and session.room_to_join:
            code, session.room_to_join, session.run_to_resume = session.room_to_join, None, None
            self.navigator.open_invitation(code)
        elif session.player and session.run_to_resume:
            self.run_task(partial(session.client.my_runs, open=True), self._resume_run)
        else:
            self._refresh()

    def update(self, now: int) -> None:
        daily = self._daily()
        has_closed = daily is not None and self._ms_to_close(daily) <= 0
        if not self.is_busy and now >= self._refresh_at - (9_000 if has_closed else 0):
            self._refresh()

    def ms_until_redraw(self, now: int) -> int:
        return self._ms_to_close(daily) % 1_000 + 1 if (daily := self._daily()) else 1_000

    def show_error(self, error: Exception) -> None:
        if isinstance(error, Refused) and error.code == Code.UNAUTHORIZED:
            self.context.session.switch_to(None)
            advice = "This server no longer knows your sign-in. Join again, or use your code."
            self.navigator.open_join(advice)
        else:
            super().show_error(error)

    def controls(self) -> list[Control]:
        session = self.context.session
        large = zip(GAME_ROUTES, side_by_side(_ROUTES, len(GAME_ROUTES), _GAP), strict=True)
        small = zip(SMALL_ROUTES, side_by_side(_FOOT, len(SMALL_ROUTES), gap=12), strict=True)
        server, player = side_by_side(_ACCOUNT, 2, gap=12)
        return [
            *(button for card in self.cards for button in card.buttons()),
            *(button for banner in self.banners for button in banner.buttons()),
            *(
                TileButton(
                    area,
                    route.label,
                    partial(route.open, self.navigator),
                    tile=route.tile,
                    detail=route.detail,
                )
                for route, area in large
            ),
            *(
                Button(area, route.label, partial(route.open, self.navigator))
                for route, area in small
            ),
            Button(server, server_label(session.server), self.navigator.open_choose_server),
            Button(player, session.name, self.navigator.open_switch_player),
        ]

    def handle(self, event: Input, now: int) -> None:
        if is_key(event, pygame.K_v, command=True):
            self._follow_pasted_link()
        elif is_key(event, pygame.K_r):
            self.banners[0].start()
        else:
            super().handle(event, now)

    def paint(self, canvas: Canvas, now: int) -> None:
        canvas.tile("7z", (MARGIN + 21, 56), 42, angle=8)
        self._draw_name_and_notice(canvas)
        canvas.caption("Server", (_ACCOUNT.left + 4, 21))
        canvas.caption("Player", (_ACCOUNT.centerx + 10, 21))
        for card in self.cards:
            card.draw(canvas)
        for banner in self.banners:
            banner.draw(canvas)
        if daily := self._daily():
            lead, y = f"{day_text(daily.date)} · new dailies in ", _FOOT.centery
            width = canvas.text(lead, (MARGIN + 4, y), 17, theme.MUTED)
            countdown = clock_text(self._ms_to_close(daily), decimals=0)
            canvas.text(countdown, (MARGIN + 6 + width, y), 17, style=Style.FIGURES)
        if self._shared and not self.error_text:
            canvas.text(self._shared, (PAGE.centerx, 776), 16, theme.JADE, align="centre", fit=1220)
        elif self.notice and not self.error_text:
            self.draw_error(canvas, self.notice)

    def _draw_name_and_notice(self, canvas: Canvas) -> None:
        info, left = self.context.session.info, MARGIN + 62
        name, room = info.name or "Mahjong Race", _ACCOUNT.left - left - 20
        size = 38 if canvas.width_of(name, 38, Style.DISPLAY) <= room else 26
        canvas.text(name, (left, 56), size, style=Style.DISPLAY, fit=room)
        if info.notice:
            canvas.text(info.notice, (left, 96), 15, theme.GOLD, fit=_TRIES.right - left)

    def _follow_pasted_link(self) -> None:
        if EntryLink.find(pasted := clipboard.paste()):
            self.navigator.connect(pasted)
        else:
            paste_challenge(self)

    def _daily(self) -> Daily | None:
        return next((card.today.daily for card in self.cards if card.today), None)

    def _resume_run(self, open_runs: list[Run]) -> None:
        session = self.context.session
        run_id, session.run_to_resume = session.run_to_resume, None
        if run := next((run for run in open_runs if run.id == run_id), None):
            self.navigator.open_run(run)
        else:
            with self.context.preferences.edit() as stored:
                stored.unsaved_moves.pop(run_id or "", None)
            self._refresh()

    def _refresh(self) -> None:
        self._refresh_at = monotonic_ms() + _REFRESH_MS
        session = self.context.session
        # The cards report a server that is away.
        keep = partial(setattr, session, "info")
        self.context.tasks.start(session.client.server_info, keep, lambda _: None)
        for card in self.cards:
            card.refresh()
        for banner in self.banners:
            banner.refresh()

    def _share(self, run_id: str) -> None:
        share_run(self, run_id, partial(setattr, self, "_shared"))

    def _on_fetched(self, cards: list[DailyCard], error: Exception | None) -> None:
        if cards is self.cards and self is self.stack.top:
            self.error_text = None
            if error:
                self.show_error(error)

    def _ms_to_close(self, daily: Daily) -> int:
        return (daily.closes_at - self.context.session.server_time()) // timedelta(milliseconds=1)
