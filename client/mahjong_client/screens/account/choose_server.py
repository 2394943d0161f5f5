"""Typing a server's address, or going back to one used before."""

from functools import partial

from mahjong_client.api import Client
from mahjong_client.api.entry_links import EntryLink
from mahjong_client.local.private_server import PRIVATE
from mahjong_client.local.session import server_label
from mahjong_client.ui.context import AppContext
from mahjong_client.ui.controls import Button, Control, side_by_side
from mahjong_client.ui.form_screen import FormScreen, card_row
from mahjong_client.ui.text_field import TextField

_RECENT_SHOWN = 2


class ChooseServerScreen(FormScreen):
    heading = "Choose a server"
    advice = "Type its address, or paste an invitation."
    error_top = 268

    def __init__(self, context: AppContext) -> None:
        super().__init__(context)
        self._address = TextField(card_row(122), "host:8000 or https://…", self._check)
        self.focus = self._address.area

    def controls(self) -> list[Control]:
        label = "Connecting…" if self.is_busy else "Connect"
        controls: list[Control] = [
            self._address,
            Button(card_row(188), label, self._check, "primary", not self.is_busy),
        ]
        used = [s for s in self.context.preferences.current.servers if s != PRIVATE]
        if recent := used[-_RECENT_SHOWN:]:
            areas = side_by_side(card_row(324, 44), len(recent), gap=10)
            for server, area in zip(recent, areas, strict=True):
                controls.append(Button(area, server_label(server), partial(self._go, server)))
        private = Button(card_row(378, 44), "Play on this computer", partial(self._go, PRIVATE))
        return [*controls, private, self.back_button()]

    def _check(self) -> None:
        typed = self._address.text
        if EntryLink.find(typed):
            self._go(typed)
            return

        def try_connecting() -> str:
            with Client(typed) as client:
                client.server_info()
                return client.url

        self.run_task(try_connecting, self._go)

    def _go(self, server: str) -> None:
        self.navigator.connect(server)
