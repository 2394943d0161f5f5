"""The server has closed a table's socket for good, most often because another window took it."""

from collections.abc import Callable

from mahjong_client.api import LiveTable
from mahjong_client.scenes.confirm import ConfirmScene
from mahjong_client.ui.controls import Look
from mahjong_client.ui.stage import Stage


class TableCutOffScene(ConfirmScene):
    yes_look: Look = "plain"

    def __init__(self, stage: Stage, live: LiveTable, reconnect: Callable[[], None]) -> None:
        heading = "Opened elsewhere" if live.status == "replaced" else "Disconnected"
        super().__init__(stage, heading, live.trouble or "", "Home", "Play here", reconnect)

    def back(self) -> None:
        self.stage.go_home()

    def update(self, now: int) -> None:
        """Nothing can happen under it."""
