"""Connects to a server, and offers a retry or another server if that fails."""

from mahjong_client.api.entry_links import EntryLink
from mahjong_client.local.private_server import PRIVATE
from mahjong_client.local.session import ServerSession, server_label
from mahjong_client.render.canvas import Canvas
from mahjong_client.ui.context import AppContext
from mahjong_client.ui.controls import Button
from mahjong_client.ui.form_screen import FormScreen, card_row


class ConnectingScreen(FormScreen):
    error_top = 100

    def __init__(self, context: AppContext, address: str, room: str | None) -> None:
        super().__init__(context)
        self._link = EntryLink.find(address)
        self._address = self._link.server if self._link else address
        self._room = room

    def enter(self) -> None:
        context = self.context
        self.error_text = None
        self.run_task(
            lambda: ServerSession(self._address, context.preferences, context.private_server),
            self._on_connected,
        )

    def controls(self) -> list[Button]:
        if not self.error_text:
            return []
        buttons = [
            Button(card_row(226), "Try again", self.enter, "primary"),
            Button(card_row(294), "Choose a server", self.navigator.open_choose_server),
        ]
        if self._address != PRIVATE:
            buttons.append(Button(card_row(362), "Play on this computer", self._go_private))
        return buttons

    def paint(self, canvas: Canvas, now: int) -> None:
        self.heading = "Cannot reach the server" if self.error_text else "Setting the table…"
        self.advice = "" if self.error_text else server_label(self._address)
        super().paint(canvas, now)

    def _go_private(self) -> None:
        self.navigator.connect(PRIVATE)

    def _on_connected(self, session: ServerSession) -> None:
        self.context.session = session
        session.resume()
        session.room_to_join = self._room or session.room_to_join
        self.navigator.start_at_home()
        if session.player is None:
            self.navigator.open_join()
        if self._link and self._link.is_invitation:
            self.navigator.open_invite_code("", self._link.code)
        elif self._link:
            self.navigator.open_link_code(self._link.code)
