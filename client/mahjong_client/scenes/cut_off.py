"""The server has closed a run's socket for good, most often because another window took it."""

from collections.abc import Callable
from functools import partial

from mahjong_client.api import LiveRun, Run
from mahjong_client.scenes.confirm import ConfirmScene
from mahjong_client.ui.controls import Button
from mahjong_client.ui.stage import Stage


class CutOffScene(ConfirmScene):
    def __init__(self, stage: Stage, live: LiveRun, reopen: Callable[[Run], None]) -> None:
        fetch = partial(stage.session.client.run, live.run.id)
        heading = "Opened elsewhere" if live.status == "replaced" else "Disconnected"
        detail = f"{live.trouble} Every move that reached the server is safe."
        super().__init__(
            stage, heading, detail, "Home", "Play here", lambda: self.ask(fetch, reopen)
        )

    def controls(self) -> list[Button]:
        home, here = super().controls()
        return [home, Button(here.area, here.label, self._do)]

    def back(self) -> None:
        self.stage.go_home()
