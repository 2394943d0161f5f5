"""A try for the records, and its result. From either, one key starts the next."""

from collections.abc import Callable
from functools import partial

import pygame

from mahjong_art.record_words import COST_OF_ABANDONING
from mahjong_client.api import Client, LiveRun, Records, Run
from mahjong_client.api.live_run import timed_run_of
from mahjong_client.games.game_view import Sidebar
from mahjong_client.render import theme
from mahjong_client.screens.play.result import ResultDialog
from mahjong_client.screens.play.screen import PlayScreen
from mahjong_client.ui.context import AppContext
from mahjong_client.ui.controls import Button
from mahjong_client.ui.events import Input, is_key
from mahjong_client.ui.screen import Screen

_RESTART_KEY = pygame.K_r
_SAVING_TIMEOUT_S = 5


class TryScreen(PlayScreen):
    def __init__(self, context: AppContext, live: LiveRun, sidebar: Sidebar) -> None:
        super().__init__(context, live, sidebar)
        self._summary = ""
        self._restart = partial(_restart, self, live, self._reopen)
        # A try is no worse for a plain title, so a failure here passes in silence.
        fetch = partial(context.session.client.records, live.run.player, game=live.run.game)
        context.tasks.start(fetch, self._show_records, lambda _: None)

    def controls(self) -> list[Button]:
        leave, resign, *others = super().controls()
        restart = Button(
            resign.area.move_to(left=resign.area.left - 20, width=130), "Restart (R)", self._restart
        )
        return [
            Button(leave.area.move(-20, 0), leave.label, leave.action, enabled=leave.enabled),
            restart,
            *others,
        ]

    def handle(self, event: Input, now: int) -> None:
        if is_key(event, _RESTART_KEY):
            self._restart()
        else:
            super().handle(event, now)

    def headline(self) -> tuple[str, theme.Colour]:
        return self._summary, theme.IVORY

    def finish(self) -> None:
        if not self.is_busy:  # Or it has ended only to make way for the next.
            self.show_dialog(TryResultDialog(self.context, self.live, self._reopen))

    def _cost_of_resigning(self) -> str:
        return COST_OF_ABANDONING

    def _show_records(self, records: Records) -> None:
        self._summary = records.summary


class TryResultDialog(ResultDialog):
    def controls(self) -> list[Button]:
        first, second, *others = super().controls()
        records = partial(self.navigator.open_records, self._live.run.game)
        return [
            Button(first.area, "Again (R)", self._restart, "primary"),
            Button(second.area, "Records", records, enabled=second.enabled),
            *others,
        ]

    def never_ignores(self, event: Input) -> bool:
        return is_key(event, _RESTART_KEY)

    def handle(self, event: Input, now: int) -> None:
        if is_key(event, _RESTART_KEY):
            self._restart()
        else:
            super().handle(event, now)

    def _restart(self) -> None:
        _restart(self, self._live, self._reopen)


def _restart(screen: Screen, live: LiveRun, play: Callable[[Run], None]) -> None:
    if not screen.is_busy:
        screen.run_task(partial(_next_try, screen.context.session.client, live), play)


def _next_try(client: Client, live: LiveRun) -> Run:
    if timed_run_of(live).ended == "played":
        live.wait(_SAVING_TIMEOUT_S)  # Or the server would abandon it short of its last moves.
    return client.start_try(game=live.run.game)
