"""Home: each game's daily, and the way to everything else."""

from datetime import timedelta
from functools import partial

from pygame import FRect

from mahjong_art.figures import clock_text, day_text
from mahjong_client.api import Daily, Refused, Run
from mahjong_client.api.live_run import monotonic_ms
from mahjong_client.render import theme
from mahjong_client.render.canvas import Canvas
from mahjong_client.render.text import Style
from mahjong_client.scenes.choose_server import ServerScene
from mahjong_client.scenes.daily_card import DailyCard
from mahjong_client.scenes.doors import DAILIES, GAME_DOORS, LIVE_RACE, PLAY, SMALL_DOORS
from mahjong_client.scenes.joining import JoinScene
from mahjong_client.scenes.switch_player import PlayersScene
from mahjong_client.session import server_label
from mahjong_client.ui.controls import Button, TileButton, side_by_side
from mahjong_client.ui.scene import MARGIN, Scene
from mahjong_client.ui.stage import Stage
from mahjong_protocol.problems import Code

_ACCOUNT = FRect(752, 44, 464, 44)
_DAILIES = FRect(MARGIN, 112, 1152, 472)
_DOORS = FRect(MARGIN, 600, 1152, 96)
_FOOT = FRect(932, 712, 284, 40)
_REFRESH_MS = 10_000


class HomeScene(Scene):
    notice: str | None = None
    _refresh_at = 0

    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        self.cards: list[DailyCard] = []

    def enter(self) -> None:
        stage, session = self.stage, self.stage.session
        self.focus = None
        # New cards, so that an answer meant for an earlier visit or player is never shown.
        cards: list[DailyCard] = []
        self.cards = cards
        for game, area in zip(DAILIES, side_by_side(_DAILIES, len(DAILIES)), strict=True):
            cards.append(DailyCard(stage, game, area, partial(self._hear, cards)))
        if session.player and stage.first_stop:
            go, stage.first_stop, session.run_to_resume = stage.first_stop, None, None
            go(stage)
        elif session.player and session.room_to_join:
            code, session.room_to_join, session.run_to_resume = session.room_to_join, None, None
            LIVE_RACE.open(stage, code)
        elif session.player and session.run_to_resume:
            self.ask(partial(session.client.my_runs, open=True), self._carry_on)
        else:
            self._refresh()

    def update(self, now: int) -> None:
        daily = self._daily()
        has_closed = daily is not None and self._ms_to_close(daily) <= 0
        if not self.is_busy and now >= self._refresh_at - (9_000 if has_closed else 0):
            self._refresh()

    def rest_ms(self, now: int) -> int:
        return self._ms_to_close(daily) % 1_000 + 1 if (daily := self._daily()) else 1_000

    def complain(self, error: Exception) -> None:
        if isinstance(error, Refused) and error.code == Code.UNAUTHORIZED:
            self.stage.session.switch_to(None)
            advice = "This server no longer knows your sign-in. Join again, or use your code."
            self.stage.push(JoinScene(self.stage, advice))
        else:
            super().complain(error)

    def controls(self) -> list[Button]:
        stage, session = self.stage, self.stage.session
        large = zip(GAME_DOORS, side_by_side(_DOORS, len(GAME_DOORS)), strict=True)
        small = zip(SMALL_DOORS, side_by_side(_FOOT, len(SMALL_DOORS), gap=12), strict=True)
        server, player = side_by_side(_ACCOUNT, 2, gap=12)
        return [
            *(button for card in self.cards for button in card.buttons()),
            *(
                TileButton(
                    area, door.label, partial(door.open, stage), tile=door.tile, detail=door.detail
                )
                for door, area in large
            ),
            *(Button(area, door.label, partial(door.open, stage)) for door, area in small),
            Button(server, server_label(session.server), lambda: stage.push(ServerScene(stage))),
            Button(player, session.name, lambda: stage.push(PlayersScene(stage))),
        ]

    def paint(self, canvas: Canvas, now: int) -> None:
        canvas.tile("7z", (MARGIN + 21, 62), 42, angle=8)
        canvas.text("Mahjong Race", (MARGIN + 62, 62), 38, style=Style.DISPLAY)
        canvas.caption("Server", (_ACCOUNT.left + 4, 29))
        canvas.caption("Player", (_ACCOUNT.centerx + 10, 29))
        for card in self.cards:
            card.draw(canvas)
        if daily := self._daily():
            lead, y = f"{day_text(daily.date)} · new dailies in ", _FOOT.centery
            width = canvas.text(lead, (MARGIN + 4, y), 17, theme.MUTED)
            countdown = clock_text(self._ms_to_close(daily), decimals=0)
            canvas.text(countdown, (MARGIN + 6 + width, y), 17, style=Style.FIGURES)
        if self.notice and not self.trouble:
            self.draw_trouble(canvas, self.notice)

    def _daily(self) -> Daily | None:
        return next((card.today.daily for card in self.cards if card.today), None)

    def _carry_on(self, open_runs: list[Run]) -> None:
        session = self.stage.session
        run_id, session.run_to_resume = session.run_to_resume, None
        if run := next((run for run in open_runs if run.id == run_id), None):
            PLAY.open(self.stage, run)
        else:
            with self.stage.preferences.edit() as stored:
                stored.unsaved_moves.pop(run_id or "", None)
            self._refresh()

    def _refresh(self) -> None:
        self._refresh_at = monotonic_ms() + _REFRESH_MS
        for card in self.cards:
            card.refresh()

    def _hear(self, cards: list[DailyCard], error: Exception | None) -> None:
        if cards is self.cards and self is self.stage.scene:
            self.trouble = None
            if error:
                self.complain(error)

    def _ms_to_close(self, daily: Daily) -> int:
        return (daily.closes_at - self.stage.session.server_time()) // timedelta(milliseconds=1)
