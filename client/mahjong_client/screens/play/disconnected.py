"""The dialog shown when the server closes a run's socket, usually for another window."""

from collections.abc import Callable
from functools import partial

from mahjong_client.api import LiveRun, Run
from mahjong_client.ui.confirm_dialog import ConfirmDialog
from mahjong_client.ui.context import AppContext
from mahjong_client.ui.controls import Button


class RunDisconnectedDialog(ConfirmDialog):
    def __init__(self, context: AppContext, live: LiveRun, reopen: Callable[[Run], None]) -> None:
        fetch = partial(context.session.client.run, live.run.id)
        heading = "Opened elsewhere" if live.status == "replaced" else "Disconnected"
        detail = f"{live.trouble} Every move that reached the server is safe."
        super().__init__(
            context, heading, detail, "Home", "Play here", lambda: self.run_task(fetch, reopen)
        )

    def controls(self) -> list[Button]:
        home, here = super().controls()
        return [home, Button(here.area, here.label, self._do)]

    def back(self) -> None:
        self.navigator.go_home()
