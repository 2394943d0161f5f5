"""The dialog shown when the server closes a table's socket, usually for another window."""

from collections.abc import Callable

from mahjong_client.api import LiveTable
from mahjong_client.ui.confirm_dialog import ConfirmDialog
from mahjong_client.ui.context import AppContext
from mahjong_client.ui.controls import Look


class TableDisconnectedDialog(ConfirmDialog):
    yes_look: Look = "plain"

    def __init__(self, context: AppContext, live: LiveTable, reconnect: Callable[[], None]) -> None:
        heading = "Opened elsewhere" if live.status == "replaced" else "Disconnected"
        super().__init__(context, heading, live.trouble or "", "Home", "Play here", reconnect)

    def back(self) -> None:
        self.navigator.go_home()

    def update(self, now: int) -> None:
        """Never closes by itself, since the table beneath is disconnected."""
