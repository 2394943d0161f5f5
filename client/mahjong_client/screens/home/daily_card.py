"""Home's card for a game's daily: its number and par, the streak, the leaders and buttons."""

from collections.abc import Callable
from datetime import datetime
from functools import partial
from typing import NamedTuple

from pygame import FRect

from mahjong_art.formatting import counted
from mahjong_art.result_words import streak_text, today_text
from mahjong_art.scorecards import SCORECARDS
from mahjong_client.api import Client, Daily, Leaderboard, Refused, Run
from mahjong_client.games.registry import GAME_UIS
from mahjong_client.render import theme
from mahjong_client.render.canvas import Canvas
from mahjong_client.render.text import Style
from mahjong_client.ui.context import AppContext
from mahjong_client.ui.controls import Button, Control
from mahjong_client.ui.form_screen import draw_fan
from mahjong_client.ui.leaderboard_rows import draw_entries, entry_links
from mahjong_client.ui.tabs import GAME_LABELS
from mahjong_protocol.problems import Code

_LEADERS_SHOWN, _ROW_HEIGHT = 3, 36
_PADDING, _SHARE_WIDTH = 24, 68


class DailyStatus(NamedTuple):
    """Today's daily, its leaders, and the player's streak and ranked run."""

    daily: Daily
    leaders: Leaderboard
    streak: int
    attempt: Run | None
    """The ranked run of today, or one from before midnight that can still be ranked."""
    overdue: Run | None
    """A ranked run that was paused until too late."""
    notice: str | None
    """Why there is no ranked try, though this account has made none."""

    @classmethod
    def fetch(cls, client: Client, game: str, name: str, now: datetime) -> "DailyStatus":
        daily = client.daily(game=game)
        attempt = overdue = None
        for run in client.my_runs(ranked=True, limit=2, game=game):
            if run.day == daily.date:
                attempt = run
            elif run.day and run.result is None:
                is_in_time = now < client.daily(run.day, game=game).reveals_at
                attempt, overdue = (run, overdue) if is_in_time else (attempt, overdue or run)
        leaders = client.leaderboard(daily.date, game=game, limit=_LEADERS_SHOWN)
        profile = client.profile(name, game=game, limit=0)
        return cls(daily, leaders, profile.streak, attempt, overdue, profile.notice)


class DailyCard:
    def __init__(
        self,
        context: AppContext,
        game: str,
        area: FRect,
        report: Callable[[Exception | None], None],
        share: Callable[[str], None],
    ) -> None:
        """`report` is called after each fetch, with its error or `None`, and `share` with a run."""
        self.today: DailyStatus | None = None
        self.is_fetching = False
        self._context = context
        self._game = game
        self._area = area
        self._rows = FRect(area.x + 12, area.y + 154, area.w - 24, _ROW_HEIGHT * _LEADERS_SHOWN)
        self._report = report
        self._share = share
        self._text = GAME_UIS[game].daily_card
        self._failure: Exception | None = None

    def refresh(self) -> None:
        session = self._context.session
        if session.player and not self.is_fetching:
            self.is_fetching = True
            asked = session.client, self._game, session.name, session.server_time()
            self._context.tasks.start(partial(DailyStatus.fetch, *asked), self._show, self._fail)

    def buttons(self) -> list[Control]:
        area, navigator = self._area, self._context.navigator
        board = FRect(area.right - _PADDING - 122, area.bottom - 70, 122, 50)
        main = FRect(area.left + _PADDING, board.top, board.left - area.left - _PADDING - 8, 50)
        if self._is_absent():
            return [Button(main, "Not on this server", self.refresh, enabled=False)]
        buttons: list[Control] = [
            self._main_button(main),
            Button(board, "Leaderboard", partial(navigator.open_leaderboard, self._game)),
        ]
        if finished := self._finished():
            beside = FRect(board.right - _SHARE_WIDTH, board.top - 42, _SHARE_WIDTH, 34)
            buttons.append(Button(beside, "Share", partial(self._share, finished.id), "chosen"))
        if self.today and (run := self.today.overdue):
            link = FRect(board.right - 136, area.top + 122, 144, 28)
            label = "Finish an old one"
            buttons.append(Button(link, label, partial(navigator.open_run, run), "link"))
        leaders = self.today.leaders.entries if self.today else []
        open_profile = partial(navigator.open_profile, game=self._game)
        return [*buttons, *entry_links(self._rows, _ROW_HEIGHT, leaders, open_profile)]

    def draw(self, canvas: Canvas) -> None:
        area, scorecard = self._area, SCORECARDS[self._game]
        left, right, top = area.left + _PADDING, area.right - _PADDING, area.top
        canvas.card(area)
        canvas.caption(self._text.caption, (left, top + 28))
        canvas.text(GAME_LABELS[self._game], (left, top + 60), 32, style=Style.DISPLAY)
        draw_fan(canvas, (right - 42, top + 46), 34, self._text.tiles)
        canvas.rule(left, right, top + 116)
        if (today := self.today) is None:
            canvas.paragraph(scorecard.pitch, (left, top + 146), right - left, 16)
            return
        facts = [f"Daily #{today.daily.number}"]
        if today.daily.par:
            facts.append(scorecard.par_text(today.daily.date, today.daily.par))
        canvas.text(" · ".join(facts), (left, top + 96), 14, theme.MUTED, fit=right - left + 16)
        turnout = f" · {counted(today.leaders.total, 'player')}" if today.leaders.total else ""
        canvas.caption(f"Leaders{turnout}", (left, top + 136))
        streak, colour = streak_text(today.streak), theme.JADE if today.streak else theme.FAINT
        if not today.overdue:
            canvas.text(streak.upper(), (right, top + 136), 13, colour, Style.BOLD, "right")
        if entries := today.leaders.entries:
            name, rows = self._context.session.name, self._rows
            draw_entries(canvas, rows, _ROW_HEIGHT, entries, name, is_brief=True, game=self._game)
        else:
            y = canvas.paragraph(scorecard.pitch, (left, top + 174), right - left, 16)
            canvas.text("No one has finished yet.", (left, y + 6), 15, theme.FAINT)
        self._draw_standing(canvas, self._standing(today))

    def _draw_standing(self, canvas: Canvas, standing: str) -> None:
        left, y = self._area.left + _PADDING, self._area.bottom - 95
        room = self._area.width - 2 * _PADDING - (_SHARE_WIDTH + 6 if self._finished() else 0)
        if canvas.width_of(standing, 14, Style.BOLD) <= room:
            canvas.text(standing, (left, y), 14, theme.GOLD, Style.BOLD)
        else:
            canvas.paragraph(standing, (left, y - 10), room, 14, theme.GOLD)

    def _finished(self) -> Run | None:
        attempt = self.today and self.today.attempt
        return attempt if attempt and attempt.result else None

    def _main_button(self, area: FRect) -> Button:
        if self.today is None:
            label = "Try again" if self._failure else "Fetching…"
            return Button(area, label, self.refresh, "primary", enabled=bool(self._failure))
        attempt = self.today.attempt
        if attempt and attempt.result is None:
            resume = partial(self._context.navigator.open_run, attempt)
            return Button(area, self._text.resume, resume, "primary")
        is_ranked = attempt is None and not self.today.notice
        ready = partial(
            self._context.navigator.open_daily_intro, self.today.daily, is_ranked, self._game
        )
        if not is_ranked:
            return Button(area, "Play again, unranked", ready)
        return Button(area, self._text.start, ready, "primary")

    def _standing(self, today: DailyStatus) -> str:
        if today.attempt is None:
            return today.notice or self._text.invitation
        return today_text(self._game, today.attempt.result, today.leaders.total)

    def _is_absent(self) -> bool:
        return isinstance(self._failure, Refused) and self._failure.code == Code.NO_SUCH_GAME

    def _show(self, today: DailyStatus) -> None:
        self.today, self._failure, self.is_fetching = today, None, False
        self._report(None)

    def _fail(self, error: Exception) -> None:
        self._failure, self.is_fetching = error, False
        if not self._is_absent():
            self._report(error)
