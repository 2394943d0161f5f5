"""Deleting an account, and what follows once a player has gone."""

from functools import partial

from mahjong_client.api import Refused
from mahjong_client.scenes.card import CardScene, card_row
from mahjong_client.scenes.joining import JoinScene
from mahjong_client.scenes.switch_player import PlayersScene
from mahjong_client.ui.controls import Button, Control, side_by_side
from mahjong_client.ui.stage import Stage
from mahjong_client.ui.text_field import TextField
from mahjong_protocol.names import name_key
from mahjong_protocol.problems import Code


def forget_player(stage: Stage) -> None:
    stage.session.forget_player()
    stage.go_home()
    stage.push(JoinScene(stage))
    if stage.session.known_players:
        stage.push(PlayersScene(stage))


class DeleteScene(CardScene):
    """The player types their name, and the game sends the recovery code that it keeps."""

    heading = "Delete your account?"
    trouble_top = 366
    _needs_code = False

    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        self.advice = (
            f"Every run, score, streak and rating of {stage.session.name} will be removed from "
            "this server, and anyone can then take the name. This cannot be undone."
        )
        self._field = TextField(card_row(202), "Type your name to confirm", self._delete)
        self.focus = self._field.area

    def controls(self) -> list[Control]:
        keep, delete = side_by_side(card_row(274), 2)
        return [
            self._field,
            Button(keep, "Keep it", self.back, "primary", not self.is_busy),
            Button(delete, "Delete for good", self._delete, "danger", self._may_delete()),
        ]

    def back(self) -> None:
        if not self.is_busy:  # Once asked, the server cannot be stopped.
            super().back()

    def complain(self, error: Exception) -> None:
        super().complain(error)
        is_wrong_code = isinstance(error, Refused) and error.code == Code.WRONG_RECOVERY_CODE
        if is_wrong_code and not self._needs_code:
            self._needs_code = True
            self._field = TextField(self._field.area, "Recovery code", self._delete)
            self.focus = self._field.area
            self.trouble = "Your recovery code has been reset. Type the new one."

    def _may_delete(self) -> bool:
        is_named = name_key(self._field.text) == name_key(self.stage.session.name)
        return not self.is_busy and (bool(self._field.text) if self._needs_code else is_named)

    def _delete(self) -> None:
        session = self.stage.session
        if session.player and self._may_delete():
            code = self._field.text if self._needs_code else session.player.recovery_code
            self.ask(partial(session.client.delete_me, code), lambda _: forget_player(self.stage))
