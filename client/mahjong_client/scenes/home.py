"""Home: today's race, who leads it, and the way to everything else."""

from collections.abc import Callable
from datetime import timedelta
from functools import partial
from typing import NamedTuple

from pygame import FRect

from mahjong_art.figures import clock_text, counted, day_text
from mahjong_client.api import Client, Daily, Leaderboard, Refused, Run
from mahjong_client.api.live_run import monotonic_ms
from mahjong_client.render import theme
from mahjong_client.render.canvas import Canvas
from mahjong_client.render.text import Style
from mahjong_client.scenes.card import draw_fan
from mahjong_client.scenes.choose_server import ServerScene
from mahjong_client.scenes.joining import JoinScene
from mahjong_client.scenes.leaderboard import LeaderboardScene
from mahjong_client.scenes.match.tutorial import TutorialScene
from mahjong_client.scenes.playing import open_run
from mahjong_client.scenes.practice import PracticeScene
from mahjong_client.scenes.ready import ReadyScene
from mahjong_client.scenes.rooms.browser import RoomsScene
from mahjong_client.scenes.settings import SettingsScene
from mahjong_client.scenes.standings import draw_entries
from mahjong_client.scenes.switch_player import PlayersScene
from mahjong_client.session import server_label
from mahjong_client.ui.controls import Button, TileButton, side_by_side
from mahjong_client.ui.scene import MARGIN, Scene
from mahjong_client.ui.stage import Stage
from mahjong_engine.registry import MAIN_GAME
from mahjong_protocol.problems import Code

_RACE = FRect(MARGIN, 128, 664, 452)
_LEADERS = FRect(752, 128, 464, 452)
_MENU = FRect(MARGIN, 604, 1152, 132)
_LEADERS_SHOWN = 8
_REFRESH_MS = 10_000


class Today(NamedTuple):
    daily: Daily
    leaders: Leaderboard
    attempt: Run | None
    """The ranked run of today, or one from before midnight that is still open."""

    @classmethod
    def fetch(cls, client: Client) -> "Today":
        daily = client.daily()
        runs = client.my_runs(ranked=True, limit=1, game=MAIN_GAME)
        current = [run for run in runs if run.day == daily.date or run.result is None]
        leaders = client.leaderboard(daily.date, limit=_LEADERS_SHOWN)
        return cls(daily, leaders, current[0] if current else None)


class HomeScene(Scene):
    today: Today | None = None
    notice: str | None = None
    _refresh_at = 0

    def enter(self) -> None:
        self.today = self.focus = None
        session = self.stage.session
        if session.player and session.room_to_join:
            code, session.room_to_join, session.run_to_resume = session.room_to_join, None, None
            self.stage.push(RoomsScene(self.stage, code))
        elif session.player and session.run_to_resume:
            self.ask(partial(session.client.my_runs, open=True), self._carry_on)
        else:
            self._refresh()

    def update(self, now: int) -> None:
        has_closed = self.today is not None and self._ms_to_close(self.today.daily) <= 0
        if not self.is_busy and now >= self._refresh_at - (9_000 if has_closed else 0):
            self._refresh()

    def rest_ms(self, now: int) -> int:
        return self._ms_to_close(self.today.daily) % 1_000 + 1 if self.today else 1_000

    def complain(self, error: Exception) -> None:
        if isinstance(error, Refused) and error.code == Code.UNAUTHORIZED:
            self.stage.session.switch_to(None)
            advice = "This server no longer knows your sign-in. Join again, or use your code."
            self.stage.push(JoinScene(self.stage, advice))
        else:
            super().complain(error)

    def controls(self) -> list[Button]:
        stage, session = self.stage, self.stage.session
        menu: list[tuple[str, str, Callable[[Stage], Scene]]] = [
            ("Live race", "1z", RoomsScene),
            ("Practice", "3s", PracticeScene),
            ("Leaderboard", "1m", LeaderboardScene),
            ("How to play", "6z", TutorialScene),
            ("Settings", "5p", SettingsScene),
        ]
        doors = [
            TileButton(area, label, partial(self._open, scene), tile=tile)
            for (label, tile, scene), area in zip(menu, side_by_side(_MENU, len(menu)), strict=True)
        ]
        server, player = side_by_side(FRect(_LEADERS.left, 48, _LEADERS.width, 44), 2, gap=12)
        return [
            self._race_button(),
            *doors,
            Button(server, server_label(session.server), lambda: stage.push(ServerScene(stage))),
            Button(player, session.name, lambda: stage.push(PlayersScene(stage))),
        ]

    def paint(self, canvas: Canvas, now: int) -> None:
        canvas.tile("7z", (MARGIN + 21, 68), 42, angle=8)
        canvas.text("Mahjong Race", (MARGIN + 62, 68), 38, style=Style.DISPLAY)
        canvas.caption("Server", (_LEADERS.left + 4, 33))
        canvas.caption("Player", (_LEADERS.centerx + 10, 33))
        canvas.card(_RACE)
        canvas.card(_LEADERS)
        canvas.caption("Today’s race", (_RACE.left + 40, _RACE.top + 44))
        canvas.caption("Today’s leaders", (_LEADERS.left + 28, _LEADERS.top + 44))
        draw_fan(canvas, (_RACE.right - 150, _RACE.top + 114), 78)
        if self.today:
            self._paint_race(canvas, self.today)
            self._paint_leaders(canvas, self.today.leaders)
        if self.notice and not self.trouble:
            self.draw_trouble(canvas, self.notice)

    def _paint_race(self, canvas: Canvas, today: Today) -> None:
        left, top = _RACE.left + 40, _RACE.top
        canvas.text(f"Daily #{today.daily.number}", (left, top + 102), 56, style=Style.DISPLAY)
        canvas.text(day_text(today.daily.date), (left, top + 156), 20, theme.MUTED)
        headline, note = _standing(today)
        canvas.text(headline, (left, top + 228), 22, theme.GOLD, Style.BOLD)
        canvas.text(note, (left, top + 262), 17, theme.MUTED)
        width = canvas.text("Next race in ", (left, top + 408), 17, theme.MUTED)
        countdown = clock_text(self._ms_to_close(today.daily), decimals=0)
        canvas.text(countdown, (left + width + 2, top + 408), 17, style=Style.FIGURES)

    def _paint_leaders(self, canvas: Canvas, leaders: Leaderboard) -> None:
        players = counted(leaders.total, "player")
        canvas.caption(players, (_LEADERS.right - 28, _LEADERS.top + 44), "right")
        area = FRect(_LEADERS.left + 12, _LEADERS.top + 70, _LEADERS.width - 24, 45 * 8)
        draw_entries(canvas, area, 45, leaders.entries, self.stage.session.name, is_brief=True)

    def _race_button(self) -> Button:
        area = FRect(_RACE.left + 40, _RACE.top + 304, _RACE.width - 80, 68)
        if self.today is None:
            label = "Try again" if self.trouble else "Fetching today’s race…"
            return Button(area, label, self._refresh, "primary", enabled=bool(self.trouble))
        attempt = self.today.attempt
        if attempt and attempt.result is None:
            return Button(area, "Resume your run", partial(self._resume, attempt), "primary")
        label = "Play it again, unranked" if attempt else "Race today’s deck"
        ready = partial(ReadyScene, daily=self.today.daily, is_ranked=attempt is None)
        return Button(area, label, lambda: self.stage.push(ready(self.stage)), "primary")

    def _open(self, scene: Callable[[Stage], Scene]) -> None:
        self.stage.push(scene(self.stage))

    def _resume(self, run: Run) -> None:
        self.stage.push(open_run(self.stage, run))

    def _carry_on(self, open_runs: list[Run]) -> None:
        session = self.stage.session
        run_id, session.run_to_resume = session.run_to_resume, None
        if run := next((run for run in open_runs if run.id == run_id), None):
            self._resume(run)
        else:
            with self.stage.preferences.edit() as stored:
                stored.unsaved_moves.pop(run_id or "", None)
            self._refresh()

    def _refresh(self) -> None:
        self._refresh_at = monotonic_ms() + _REFRESH_MS
        if self.stage.session.player:
            self.ask(partial(Today.fetch, self.stage.session.client), self._show)

    def _show(self, today: Today) -> None:
        self.today = today

    def _ms_to_close(self, daily: Daily) -> int:
        return (daily.closes_at - self.stage.session.server_time()) // timedelta(milliseconds=1)


def _standing(today: Today) -> tuple[str, str]:
    if today.attempt is None:
        return "One deck for everyone. One ranked try.", "Clear the tiles as fast as you can."
    result = today.attempt.result
    if result is None:
        return "Your ranked run is still open.", "Its clock keeps running until you finish."
    if result.rank is not None:
        place = f"You are #{result.rank:,} of {today.leaders.total:,}"
        return place, f"You scored {result.score:,}. A new deck comes tomorrow."
    if result.status == "held":
        return "Your run is held for review.", "It was faster than this server expects of a person."
    return "Your run does not count today.", "A new deck comes tomorrow."
