"""The “Ready?” screen before a daily. It loads the tiles first, and starts the run on “Deal”."""

from functools import partial

from pygame import FRect

from mahjong_art.formatting import day_text
from mahjong_art.result_words import clock_rule, stakes_text
from mahjong_art.scorecards import SCORECARDS
from mahjong_client.api import Daily, Run
from mahjong_client.games.registry import GAME_UIS
from mahjong_client.render import theme
from mahjong_client.render.canvas import PAGE, Canvas
from mahjong_client.render.text import Style
from mahjong_client.ui.context import AppContext
from mahjong_client.ui.controls import Button, side_by_side
from mahjong_client.ui.screen import Screen
from mahjong_engine.registry import MAIN_GAME, SOLO_GAMES

_RULES = FRect(150, 250, 980, 256)
_TUTORIAL = FRect(440, 720, 400, 46)


def _is_taught_by_tutorial(game: str) -> bool:
    """It is played on the main game's kind of board."""
    return SOLO_GAMES[game].board_spec["kind"] == SOLO_GAMES[MAIN_GAME].board_spec["kind"]


class DailyIntroScreen(Screen):
    def __init__(self, context: AppContext, daily: Daily, is_ranked: bool, game: str) -> None:
        super().__init__(context)
        self._daily = daily
        self._game = game
        self._is_ranked = is_ranked
        self._is_first_try = False
        if is_ranked and _is_taught_by_tutorial(game):
            # The offer is only a courtesy, so a failure here passes in silence.
            earlier = partial(context.session.client.my_runs, ranked=True, limit=1, game=game)
            context.tasks.start(earlier, self._note_earlier, lambda _: None)

    def controls(self) -> list[Button]:
        label = "Dealing…" if self.is_busy else "Deal"
        deal = Button(FRect(480, 630, 320, 72), label, self._deal, "primary", not self.is_busy)
        if self.is_busy:
            return [deal]
        buttons = [deal]
        if self._is_first_try and not self.context.preferences.current.has_done_tutorial:
            offer = "First time? Take the one-minute tutorial"
            buttons.append(Button(_TUTORIAL, offer, self.navigator.open_tutorial, "chosen"))
        return [*buttons, self.back_button()]

    def back(self) -> None:
        if not self.is_busy:  # The attempt is being spent, so it must be shown.
            super().back()

    def paint(self, canvas: Canvas, now: int) -> None:
        game_ui, x = GAME_UIS[self._game], PAGE.centerx
        game_ui.game_view.prepare(canvas)
        canvas.text("Ready?", (x, 108), 72, style=Style.DISPLAY, align="centre")
        daily, scorecard = self._daily, SCORECARDS[self._game]
        day = f"{scorecard.title} #{daily.number} · {day_text(daily.date)}"
        canvas.text(day, (x, 176), 20, theme.MUTED, align="centre")
        if daily.par:
            par = scorecard.par_text(daily.date, daily.par)
            canvas.text(par, (x, 210), 20, style=Style.BOLD, align="centre")
        cards = side_by_side(_RULES, len(game_ui.reminders), gap=20)
        for (draw_picture, name, rule), card in zip(game_ui.reminders, cards, strict=True):
            canvas.card(card)
            draw_picture(canvas, (card.centerx, card.top + 74))
            canvas.text(name, (card.centerx, card.top + 152), 21, style=Style.BOLD, align="centre")
            canvas.paragraph(rule, (card.centerx, card.top + 186), 264, 16, align="centre")
        stakes = stakes_text(self._is_ranked)
        canvas.text(stakes, (x, 552), 20, theme.GOLD, Style.BOLD, "centre")
        canvas.text(self._about_the_clock(), (x, 584), 17, theme.MUTED, align="centre")

    def _note_earlier(self, ranked_runs: list[Run]) -> None:
        self._is_first_try = not ranked_runs

    def _about_the_clock(self) -> str:
        game = SOLO_GAMES[self._game]
        return clock_rule(game.can_pause, game.looking_limit_ms if self._is_ranked else None)

    def _deal(self) -> None:
        # Someone who lingers here past midnight gets the new day's race, if they came for a race.
        start = partial(self.context.session.client.start_daily, game=self._game)
        self.run_task(start if self._is_ranked else partial(start, self._daily.date), self._play)

    def _play(self, run: Run) -> None:
        self.navigator.open_run(run, replace=True)
