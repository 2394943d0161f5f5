"""A run's result. It says “Saved” only once the server has."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from math import inf

from pygame import FRect

from mahjong_art.result_words import HEADINGS, saved_note, score_text
from mahjong_art.scorecards import SCORECARDS
from mahjong_client.api import Client, LiveRun, Refused, Result, Run, Scorecard
from mahjong_client.api.live_run import monotonic_ms, timed_run_of
from mahjong_client.games.registry import GAME_UIS
from mahjong_client.render import theme
from mahjong_client.render.canvas import PAGE, Canvas
from mahjong_client.render.sound import Cue
from mahjong_client.render.text import Style
from mahjong_client.screens.play.rewards import draw_reward
from mahjong_client.screens.shared.challenges import challenge_button_label, copy_challenge
from mahjong_client.screens.shared.scorecards import fetch_scorecard
from mahjong_client.screens.shared.sharing import share_run
from mahjong_client.ui.context import AppContext
from mahjong_client.ui.controls import Button, side_by_side
from mahjong_client.ui.screen import Screen
from mahjong_protocol.runs import TRY
from mahjong_protocol.scorecards import Remark

_PADDING, _PITCH = 44, 30
_IGNORE_INPUT_MS = 400
_ASK_AGAIN_MS = 3_000


class ResultDialog(Screen):
    is_overlay = True
    accepts_input = False

    def __init__(self, context: AppContext, live: LiveRun, reopen: Callable[[Run], None]) -> None:
        super().__init__(context)
        self._live = live
        self._reopen = reopen
        self._shared: str | None = None
        self._scorecard: Scorecard | None = None
        self._asks_for_scorecard_at: float = 0
        self._accepts_input_at = monotonic_ms() + _IGNORE_INPUT_MS
        if timed_run_of(live).ended == "played":
            context.sounds.play(Cue.FINISH)

    def update(self, now: int) -> None:
        # A fast player is still clicking when the game ends, and must not hit a button.
        self.accepts_input = now >= self._accepts_input_at
        if self._live.result and now >= self._asks_for_scorecard_at:
            self._asks_for_scorecard_at = inf
            show = partial(setattr, self, "_scorecard")
            fetch_scorecard(self.context, self._live.run.id, show, self._ask_again)

    def _ask_again(self, error: Exception) -> None:
        """The result is whole without the server's remarks, so a failure passes in silence."""
        if not isinstance(error, Refused):
            self._asks_for_scorecard_at = monotonic_ms() + _ASK_AGAIN_MS

    def ms_until_redraw(self, now: int) -> int:
        return 1_000 if self.accepts_input else self._accepts_input_at - now

    def controls(self) -> list[Button]:
        run, client, card = self._live.run, self.context.session.client, self._card()
        game_ui, again = GAME_UIS[run.game], partial(_start_again, client, run)
        fresh = partial(game_ui.deal_another, client, run)
        onwards: tuple[str, Callable[[], None]] = ("Leaderboard", self._show_board)
        extras = [("Replay", self._watch), ("Coach", self._coach)]
        extras.append((challenge_button_label(self.context, run), self._challenge))
        if run.day or self._result().ended == "played":
            extras.append(("Share", self._share))
        if not run.day:
            onwards = (game_ui.another, partial(self.run_task, fresh, self._reopen))
        inner = card.inflate(-2 * _PADDING, 0)
        first, second, third = side_by_side(FRect(inner.x, card.bottom - 144, inner.w, 54), 3, 12)
        areas = side_by_side(FRect(inner.x, card.bottom - 78, inner.w, 42), len(extras), 8)
        can_go_on = self._live.result is not None and not self.is_busy
        return [
            Button(first, *onwards, "primary", can_go_on),
            Button(
                second, "Play again", partial(self.run_task, again, self._reopen), enabled=can_go_on
            ),
            Button(third, "Home", self.back),
            *(
                Button(area, label, action, enabled=can_go_on)
                for (label, action), area in zip(extras, areas, strict=True)
            ),
        ]

    def back(self) -> None:
        self.navigator.go_home()

    def paint(self, canvas: Canvas, now: int) -> None:
        result, card = self._result(), self._card()
        left, right, x = card.left + _PADDING, card.right - _PADDING, card.centerx
        canvas.box(card, theme.SOLID, theme.tint(theme.GOLD, 90), 22)
        heading = HEADINGS[result.ended]
        canvas.text(heading, (x, card.top + 50), 44, style=Style.DISPLAY, align="centre")
        *parts, (label, total) = self._lines()
        y = card.top + 134
        for part, value in parts:
            canvas.text(part, (left, y), 18, theme.MUTED)
            canvas.text(value, (right, y), 20, style=Style.FIGURES, align="right")
            y += _PITCH
        canvas.rule(left, right, y - 8)
        canvas.text(label, (left, y + 18), 20, style=Style.BOLD)
        canvas.text(total, (right, y + 18), 26, style=Style.FIGURES, align="right")
        figures = [("Score", score_text(result)), self._rank(result)]
        wells = side_by_side(FRect(left, y + 52, right - left, 112), 2)
        for (name, figure), well in zip(figures, wells, strict=True):
            canvas.box(well, theme.WELL, radius=14)
            canvas.caption(name, (well.centerx, well.top + 26), "centre")
            size, colour = (24, theme.MUTED) if figure.isalpha() else (46, theme.GOLD)
            size = min(
                size, int(size * (well.width - 32) / canvas.width_of(figure, size, Style.FIGURES))
            )
            colour = colour if result.ended == "played" else theme.MUTED
            canvas.text(
                figure, (well.centerx, well.top + 70), size, colour, Style.FIGURES, "centre"
            )
        note, colour = self._note()
        canvas.paragraph(note, (x, y + 220), right - left, 17, colour, "centre")
        if self._scorecard:
            _draw_remarks(canvas, self._scorecard.remarks, card, y + 188)
            if self._scorecard.reward:
                draw_reward(canvas, self._scorecard.reward, card)

    def _lines(self) -> list[tuple[str, str]]:
        result = self._result()
        return SCORECARDS[self._live.run.game].itemised(result.elapsed_ms, result.details)

    def _card(self) -> FRect:
        return FRect(PAGE.center, (0, 0)).inflate(580, 512 + _PITCH * len(self._lines()))

    def _result(self) -> Result:
        """The server's, or until it comes an estimate."""
        if self._live.result:
            return self._live.result
        run, now = timed_run_of(self._live), monotonic_ms()
        score = run.score(now)
        return Result(
            status="unranked",
            ended=run.ended or "expired",
            score=score.points,
            elapsed_ms=run.elapsed_ms(now),
            rank=None,
            **score.details,
        )

    def _rank(self, result: Result) -> tuple[str, str]:
        is_try, scorecard = self._live.run.mode == TRY, self._scorecard
        name = "Your best today" if is_try else "Rank"
        if scorecard and scorecard.rank:
            return name, f"#{scorecard.rank:,} of {scorecard.out_of:,}"
        if result.rank:
            return name, f"#{result.rank:,}"
        if is_try or self._live.result is None:
            return name, "–" if scorecard else "…"
        return name, result.status.capitalize()

    def _note(self) -> tuple[str, theme.Colour]:
        live = self._live
        if live.result is None:
            if live.status in ("connecting", "online"):
                return "Saving…", theme.MUTED
            cause = live.trouble or "The server is out of reach."
            return f"Not saved yet. {cause} Your moves are kept, and timed on arrival.", theme.GOLD
        if self._shared:
            return self._shared, theme.JADE
        note = saved_note(live.result)
        return (note, theme.CORAL) if live.result.status == "held" else (f"✓ {note}", theme.JADE)

    def _watch(self) -> None:
        self.navigator.open_replay(self._live.run.id)

    def _coach(self) -> None:
        self.navigator.open_coach(self._live.run.id)

    def _challenge(self) -> None:
        self._shared = copy_challenge(self.context, self._live.run.id)

    def _share(self) -> None:
        share_run(self, self._live.run.id, partial(setattr, self, "_shared"))

    def _show_board(self) -> None:
        run, is_on_board = self._live.run, bool(self._live.result and self._live.result.rank)
        self.stack.unwind_to(1)
        self.navigator.open_leaderboard(run.game, run.day, around_me=is_on_board)


def _draw_remarks(canvas: Canvas, remarks: Sequence[Remark], card: FRect, rest_y: float) -> None:
    """The first goes under the heading, and the rest on one line."""
    if remarks:
        first, *rest = remarks
        x, fit = card.centerx, card.width - 32
        colour = theme.GOLD if first.is_good else theme.MUTED
        canvas.text(first.text, (x, card.top + 94), 21, colour, Style.BOLD, "centre", fit)
        colour = theme.GOLD if any(remark.is_good for remark in rest) else theme.IVORY
        others = " · ".join(remark.text for remark in rest)
        canvas.text(others, (x, rest_y), 17, colour, align="centre", fit=fit)


def _start_again(client: Client, run: Run) -> Run:
    if run.retry_of:
        with suppress(Refused):  # Its player may have deleted it since.
            return client.retry(run.retry_of, 1)
    if run.day:
        return client.start_daily(run.day, game=run.game)
    if run.seed is None:
        return client.start_own_deal(run.deal, game=run.game)
    return client.start_practice(run.seed, game=run.game)
