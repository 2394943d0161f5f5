"""Home's card for a game's daily: its number and par, the streak, the leaders and buttons."""

from collections.abc import Callable
from datetime import datetime
from functools import partial
from typing import NamedTuple

from pygame import FRect

from mahjong_art.formatting import counted
from mahjong_art.scorecards import SCORECARDS
from mahjong_client.api import Client, Daily, Leaderboard, Refused, Run
from mahjong_client.games.registry import GAME_UIS
from mahjong_client.render import theme
from mahjong_client.render.canvas import Canvas
from mahjong_client.render.text import Style
from mahjong_client.ui.context import AppContext
from mahjong_client.ui.controls import Button
from mahjong_client.ui.form_screen import draw_fan
from mahjong_client.ui.leaderboard_rows import draw_entries, entry_links
from mahjong_protocol.problems import Code

_LEADERS_SHOWN, _ROW_HEIGHT = 4, 38
_PADDING = 32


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
    ) -> None:
        """`report` is called after each fetch, with its error or `None`."""
        self.today: DailyStatus | None = None
        self.is_fetching = False
        self._context = context
        self._game = game
        self._area = area
        self._report = report
        self._text = GAME_UIS[game].daily_card
        self._failure: Exception | None = None

    def refresh(self) -> None:
        session = self._context.session
        if session.player and not self.is_fetching:
            self.is_fetching = True
            asked = session.client, self._game, session.name, session.server_time()
            self._context.tasks.start(partial(DailyStatus.fetch, *asked), self._show, self._fail)

    def buttons(self) -> list[Button]:
        area, navigator = self._area, self._context.navigator
        board = FRect(area.right - _PADDING - 148, area.bottom - 84, 148, 58)
        main = FRect(area.left + _PADDING, board.top, board.left - area.left - _PADDING - 12, 58)
        if self._is_absent():
            return [Button(main, "Not on this server", self.refresh, enabled=False)]
        buttons = [
            self._main_button(main),
            Button(board, "Leaderboard", partial(navigator.open_leaderboard, self._game)),
        ]
        if self.today and (run := self.today.overdue):
            link = FRect(board.left - 12, board.top - 44, board.width + 12, 32)
            label = "Finish an old one"
            buttons.append(Button(link, label, partial(navigator.open_run, run), "link"))
        if self.today:
            profile = partial(navigator.open_profile, game=self._game)
            buttons += entry_links(self._rows(), _ROW_HEIGHT, self.today.leaders.entries, profile)
        return buttons

    def draw(self, canvas: Canvas) -> None:
        area, scorecard = self._area, SCORECARDS[self._game]
        left, right, top = area.left + _PADDING, area.right - _PADDING, area.top
        canvas.card(area)
        canvas.caption(self._text.caption, (left, top + 36))
        canvas.text(scorecard.title, (left, top + 74), 36, style=Style.DISPLAY)
        draw_fan(canvas, (right - 64, top + 66), 50, self._text.tiles)
        canvas.rule(left, right, top + 138)
        if (today := self.today) is None:
            canvas.paragraph(scorecard.pitch, (left, top + 172), right - left, 17)
            return
        facts = [f"Daily #{today.daily.number}"]
        if today.daily.par:
            facts.append(scorecard.par_text(today.daily.date, today.daily.par))
        canvas.text(" · ".join(facts), (left, top + 112), 17, theme.MUTED)
        turnout = f" · {counted(today.leaders.total, 'player')}" if today.leaders.total else ""
        canvas.caption(f"Leaders{turnout}", (left, top + 162))
        streak = f"{today.streak:,}-day streak" if today.streak else "No streak yet"
        colour = theme.JADE if today.streak else theme.FAINT
        canvas.text(streak.upper(), (right, top + 162), 13, colour, Style.BOLD, "right")
        if entries := today.leaders.entries:
            rows, name = self._rows(), self._context.session.name
            draw_entries(canvas, rows, _ROW_HEIGHT, entries, name, is_brief=True, game=self._game)
        else:
            canvas.paragraph(scorecard.pitch, (area.centerx, top + 232), 380, 17, align="centre")
            first = "No one has finished yet."
            canvas.text(first, (area.centerx, top + 292), 15, theme.FAINT, align="centre")
        room = right - left - (164 if today.overdue else 0)
        standing = self._standing(today)
        size = 18 if canvas.width_of(standing, 18, Style.BOLD) <= room else 14
        canvas.text(standing, (left, area.bottom - 112), size, theme.GOLD, Style.BOLD, fit=room)

    def _rows(self) -> FRect:
        inner = self._area.inflate(-2 * _PADDING, 0)
        return FRect(inner.x - 12, inner.y + 182, inner.w + 28, _ROW_HEIGHT * _LEADERS_SHOWN)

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
            return Button(area, "Play it again, unranked", ready)
        return Button(area, self._text.start, ready, "primary")

    def _standing(self, today: DailyStatus) -> str:
        if today.attempt is None:
            return today.notice or self._text.invitation
        result = today.attempt.result
        if result is None:
            return "Your ranked run is still open."
        if result.rank is not None and result.ended != "played":
            return (
                f"Your run was not played out. You are #{result.rank:,} of {today.leaders.total:,}."
            )
        if result.rank is not None:
            scorecard = SCORECARDS[self._game]
            figure = scorecard.ranking_figure(result.score, result.elapsed_ms, result.details)
            return f"You are #{result.rank:,} of {today.leaders.total:,}, with {figure}."
        if result.status == "held":
            return "Your run is held for review."
        return "Your run does not count today."

    def _is_absent(self) -> bool:
        return isinstance(self._failure, Refused) and self._failure.code == Code.NO_SUCH_GAME

    def _show(self, today: DailyStatus) -> None:
        self.today, self._failure, self.is_fetching = today, None, False
        self._report(None)

    def _fail(self, error: Exception) -> None:
        self._failure, self.is_fetching = error, False
        if not self._is_absent():
            self._report(error)
