"""Reaching a server, and the ways forward when that fails."""

from mahjong_client.private_server import PRIVATE
from mahjong_client.render.canvas import Canvas
from mahjong_client.scenes.card import CardScene, card_row
from mahjong_client.scenes.choose_server import ServerScene
from mahjong_client.scenes.home import HomeScene
from mahjong_client.scenes.joining import JoinScene
from mahjong_client.session import Session, server_label
from mahjong_client.ui.controls import Button
from mahjong_client.ui.stage import Stage


class ConnectingScene(CardScene):
    trouble_top = 100

    def __init__(self, stage: Stage, address: str, room: str | None) -> None:
        super().__init__(stage)
        self._address = address
        self._room = room

    def enter(self) -> None:
        stage = self.stage
        self.trouble = None
        self.ask(
            lambda: Session(self._address, stage.preferences, stage.private_server), self._arrive
        )

    def controls(self) -> list[Button]:
        if not self.trouble:
            return []
        stage = self.stage
        ways = [
            Button(card_row(226), "Try again", self.enter, "primary"),
            Button(card_row(294), "Choose a server", lambda: stage.push(ServerScene(stage))),
        ]
        if self._address != PRIVATE:
            ways.append(Button(card_row(362), "Play on this computer", self._go_private))
        return ways

    def paint(self, canvas: Canvas, now: int) -> None:
        self.heading = "Cannot reach the server" if self.trouble else "Setting the table…"
        self.advice = "" if self.trouble else server_label(self._address)
        super().paint(canvas, now)

    def _go_private(self) -> None:
        self.stage.connect(PRIVATE)

    def _arrive(self, session: Session) -> None:
        self.stage.session = session
        session.resume()
        session.room_to_join = self._room or session.room_to_join
        home = HomeScene(self.stage)
        home.notice = self.stage.preferences.notice
        self.stage.start_over(home)
        if session.player is None:
            self.stage.push(JoinScene(self.stage))
