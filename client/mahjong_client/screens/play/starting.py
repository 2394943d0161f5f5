"""The screen shown while a run is fetched, and the error if that fails."""

from collections.abc import Callable
from functools import partial

from mahjong_client.api import Client, Run
from mahjong_client.render.canvas import Canvas
from mahjong_client.ui.context import AppContext
from mahjong_client.ui.controls import Button
from mahjong_client.ui.form_screen import FormScreen, card_row


class StartingRunScreen(FormScreen):
    error_top = 100

    def __init__(self, context: AppContext, fetch: Callable[[Client], Run]) -> None:
        super().__init__(context)
        self._fetch = partial(fetch, context.session.client)

    def enter(self) -> None:
        self.run_task(self._fetch, lambda run: self.navigator.open_run(run, replace=True))

    def controls(self) -> list[Button]:
        return [Button(card_row(362), "Home", self.back, "primary")] if self.error_text else []

    def paint(self, canvas: Canvas, now: int) -> None:
        self.heading = "That cannot be played" if self.error_text else "Setting the table…"
        super().paint(canvas, now)
