"""Deleting an account, and forgetting a player who has signed out or been deleted."""

from functools import partial

from mahjong_client.api import Refused
from mahjong_client.ui.context import AppContext
from mahjong_client.ui.controls import Button, Control, side_by_side
from mahjong_client.ui.form_screen import FormScreen, card_row
from mahjong_client.ui.text_field import TextField
from mahjong_protocol.names import name_key
from mahjong_protocol.problems import Code


def forget_player(context: AppContext) -> None:
    context.session.forget_player()
    context.navigator.go_home()
    context.navigator.open_join()
    if context.session.known_players:
        context.navigator.open_switch_player()


class DeleteAccountScreen(FormScreen):
    """The player types their name, and the game sends the recovery code, if it keeps that."""

    heading = "Delete your account?"
    error_top = 366

    def __init__(self, context: AppContext) -> None:
        super().__init__(context)
        self.advice = (
            f"Every run, score, streak and rating of {context.session.name} will be removed from "
            "this server, and anyone can then take the name. This cannot be undone."
        )
        self._needs_code = not (context.session.player and context.session.player.recovery_code)
        label = (
            "Type your recovery code to confirm"
            if self._needs_code
            else "Type your name to confirm"
        )
        self._field = TextField(card_row(202), label, self._delete)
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

    def show_error(self, error: Exception) -> None:
        super().show_error(error)
        is_wrong_code = isinstance(error, Refused) and error.code == Code.WRONG_RECOVERY_CODE
        if is_wrong_code and not self._needs_code:
            self._needs_code = True
            self._field = TextField(self._field.area, "Recovery code", self._delete)
            self.focus = self._field.area
            self.error_text = "Your recovery code has been reset. Type the new one."

    def _may_delete(self) -> bool:
        is_named = name_key(self._field.text) == name_key(self.context.session.name)
        return not self.is_busy and (bool(self._field.text) if self._needs_code else is_named)

    def _delete(self) -> None:
        session = self.context.session
        if session.player and self._may_delete():
            code = self._field.text if self._needs_code else session.player.recovery_code
            self.run_task(
                partial(session.client.delete_me, code), lambda _: forget_player(self.context)
            )
