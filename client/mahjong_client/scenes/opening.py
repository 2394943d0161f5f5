"""The moment between asking for a run and playing it."""

from collections.abc import Callable
from functools import partial

from mahjong_client.api import Client, Run
from mahjong_client.render.canvas import Canvas
from mahjong_client.scenes.card import CardScene, card_row
from mahjong_client.scenes.playing import open_run
from mahjong_client.ui.controls import Button
from mahjong_client.ui.stage import Stage


class OpeningScene(CardScene):
    trouble_top = 100

    def __init__(self, stage: Stage, fetch: Callable[[Client], Run]) -> None:
        super().__init__(stage)
        self._fetch = partial(fetch, stage.session.client)

    def enter(self) -> None:
        self.ask(self._fetch, lambda run: self.stage.replace(open_run(self.stage, run)))

    def controls(self) -> list[Button]:
        return [Button(card_row(362), "Home", self.back, "primary")] if self.trouble else []

    def paint(self, canvas: Canvas, now: int) -> None:
        self.heading = "That cannot be played" if self.trouble else "Setting the table…"
        super().paint(canvas, now)
