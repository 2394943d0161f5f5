"""“Ready?” The run is created only from here, when the board can be drawn at once."""

from functools import partial

from pygame import FRect

from mahjong_art.figures import day_text
from mahjong_client.api import Daily, Run
from mahjong_client.render import theme
from mahjong_client.render.canvas import PAGE, Canvas
from mahjong_client.render.text import Style
from mahjong_client.scenes.games import SCREENS
from mahjong_client.scenes.playing import open_run
from mahjong_client.ui.controls import Button, side_by_side
from mahjong_client.ui.scene import Scene
from mahjong_client.ui.stage import Stage
from mahjong_engine.registry import MAIN_GAME, SOLO_GAMES

_RULES = FRect(150, 250, 980, 256)


class ReadyScene(Scene):
    def __init__(self, stage: Stage, daily: Daily, is_ranked: bool) -> None:
        super().__init__(stage)
        self._daily = daily
        self._is_ranked = is_ranked

    def controls(self) -> list[Button]:
        label = "Dealing…" if self.is_busy else "Deal"
        deal = Button(FRect(480, 630, 320, 72), label, self._deal, "primary", not self.is_busy)
        return [deal] if self.is_busy else [deal, self.back_button()]

    def back(self) -> None:
        if not self.is_busy:  # The attempt is being spent, so it must be shown.
            super().back()

    def paint(self, canvas: Canvas, now: int) -> None:
        screens, x = SCREENS[MAIN_GAME], PAGE.centerx
        screens.table.prepare(canvas)
        canvas.text("Ready?", (x, 130), 72, style=Style.DISPLAY, align="centre")
        day = f"Daily #{self._daily.number} · {day_text(self._daily.date)}"
        canvas.text(day, (x, 200), 20, theme.MUTED, align="centre")
        cards = side_by_side(_RULES, len(screens.reminders), gap=20)
        for (tiles, name, rule), card in zip(screens.reminders, cards, strict=True):
            canvas.card(card)
            for index, tile in enumerate(tiles):
                offset = (index - (len(tiles) - 1) / 2) * 64
                canvas.tile(tile, (card.centerx + offset, card.top + 74), 60)
            canvas.text(name, (card.centerx, card.top + 152), 21, style=Style.BOLD, align="centre")
            canvas.paragraph(rule, (card.centerx, card.top + 186), 264, 16, align="centre")
        if self._is_ranked:
            seconds = SOLO_GAMES[MAIN_GAME].looking_limit_ms // 1000
            stakes = "This is your one ranked try today."
            clock = f"The clock starts at your first move, or after {seconds} seconds of looking."
        else:
            stakes, clock = "This run is not ranked.", "The clock starts at your first move."
        canvas.text(stakes, (x, 552), 20, theme.GOLD, Style.BOLD, "centre")
        canvas.text(clock, (x, 584), 17, theme.MUTED, align="centre")

    def _deal(self) -> None:
        # Someone who lingers here past midnight gets the new day's race, if they came for a race.
        client = self.stage.session.client
        start = client.start_daily
        self.ask(start if self._is_ranked else partial(start, self._daily.date), self._play)

    def _play(self, run: Run) -> None:
        self.stage.replace(open_run(self.stage, run))
