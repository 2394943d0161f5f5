"""Where a “Beat my time” link leads: whose result it is, and a button to race it."""

from functools import partial

from mahjong_client.api import Challenge, UpgradeNeeded
from mahjong_client.games.registry import GAME_UIS
from mahjong_client.render import theme
from mahjong_client.render.canvas import Canvas
from mahjong_client.render.text import Style
from mahjong_client.screens.shared.challenges import copy_challenge
from mahjong_client.ui.context import AppContext
from mahjong_client.ui.controls import Button
from mahjong_client.ui.form_screen import CARD, INNER, FormScreen, card_row


class ChallengeScreen(FormScreen):
    error_top = 278

    def __init__(self, context: AppContext, run_id: str) -> None:
        super().__init__(context)
        self._run_id = run_id
        self._challenge: Challenge | None = None
        self._notice = ""

    def enter(self) -> None:
        self.run_task(partial(self.context.session.client.challenge, self._run_id), self._show)

    def controls(self) -> list[Button]:
        area, challenge = card_row(362), self._challenge
        if challenge is None:
            again = [Button(area, "Try again", self.enter, "primary")] if self.error_text else []
            return [*again, self.back_button()]
        label, go = (
            ("Race the ghost", self._race) if challenge.ghost else ("Today’s daily", self._daily)
        )
        main, copy = area.move_to(width=area.width - 152), area.move_to(width=140, right=area.right)
        return [
            Button(main, label, partial(go, challenge), "primary", not self.is_busy),
            Button(copy, "Copy link", self._copy),
            self.back_button(),
        ]

    def paint(self, canvas: Canvas, now: int) -> None:
        if (challenge := self._challenge) is None:
            self.heading = "That link cannot be opened" if self.error_text else "Setting the table…"
            super().paint(canvas, now)
            return
        self.heading, self.advice = challenge.heading, challenge.occasion
        super().paint(canvas, now)
        x, top, (label, figure) = CARD.centerx, CARD.top, challenge.figure
        canvas.caption(label, (x, top + 140), "centre")
        canvas.text(figure, (x, top + 188), 60, theme.GOLD, Style.FIGURES, "centre")
        canvas.text(challenge.standing or "", (x, top + 240), 18, theme.JADE, Style.BOLD, "centre")
        canvas.text(self._notice, (x, CARD.bottom + 36), 17, theme.JADE, align="centre", fit=1220)
        if not self.error_text:
            canvas.paragraph(challenge.terms, (x, top + 282), INNER.width, 16, align="centre")

    def _copy(self) -> None:
        self._notice = copy_challenge(self.context, self._run_id)

    def _show(self, challenge: Challenge) -> None:
        if challenge.game in GAME_UIS:
            self._challenge = challenge
        else:
            self.show_error(UpgradeNeeded())

    def _race(self, challenge: Challenge) -> None:
        retry = partial(self.context.session.client.retry, challenge.run_id, 1)
        self.run_task(retry, partial(self.navigator.open_run, replace=True))

    def _daily(self, challenge: Challenge) -> None:
        """It is a secret only from someone whose ranked try is still to come, or still open."""
        daily = partial(self.context.session.client.daily, game=challenge.game)
        ready = partial(self.navigator.open_daily_intro, is_ranked=True, game=challenge.game)
        self.run_task(daily, ready)
