"""Joining with a name and perhaps an invitation, or signing in with a link or recovery code."""

from mahjong_client.api import Client, Refused
from mahjong_client.local.preferences import SavedSignIn
from mahjong_client.local.session import server_label
from mahjong_client.ui.context import AppContext
from mahjong_client.ui.controls import Button, Control, side_by_side
from mahjong_client.ui.form_screen import FormScreen, card_row
from mahjong_client.ui.text_field import TextField
from mahjong_protocol.problems import Code


class _SignInScreen(FormScreen):
    def submit(self) -> None:
        if not self.is_busy:
            self.run_task(self._on_own_client, self._signed_in)

    def sign_in(self, client: Client) -> SavedSignIn:
        raise NotImplementedError

    def _on_own_client(self) -> SavedSignIn:
        # The session's client must stay with its player if this screen is left meanwhile.
        with Client(self.context.session.client.url) as client:
            return self.sign_in(client)

    def _signed_in(self, player: SavedSignIn) -> None:
        self.context.session.switch_to(player)
        self.navigator.go_home()


class JoinScreen(_SignInScreen):
    heading = "What shall we call you?"
    advice = "A name is all you need. It goes on the leaderboard."
    error_top = 280

    def __init__(self, context: AppContext, error_text: str | None = None) -> None:
        super().__init__(context)
        self.error_text = error_text
        self._name = TextField(card_row(122), "Your name", self.submit)
        self.focus = self._name.area

    def controls(self) -> list[Control]:
        context = self.context
        server = f"{server_label(context.session.server)} · change"
        link, recover = side_by_side(card_row(340, 40), 2, gap=8)
        controls: list[Control] = [
            self._name,
            Button(card_row(188, 60), "Start playing", self.submit, "primary", not self.is_busy),
            Button(link, "I have a link code", self.navigator.open_link_code, "link"),
            Button(recover, "I have a recovery code", self._recover, "link"),
            Button(card_row(384, 40), server, self.navigator.open_choose_server, "link"),
        ]
        return [*controls, self.back_button()] if context.session.player else controls

    def back(self) -> None:
        if self.context.session.player:
            super().back()

    def sign_in(self, client: Client) -> SavedSignIn:
        return SavedSignIn(**client.join(self._name.text).model_dump())

    def show_error(self, error: Exception) -> None:
        if isinstance(error, Refused) and error.code == Code.INVITE_NEEDED:
            self.navigator.open_invite_code(self._name.text)
            return
        super().show_error(error)
        if isinstance(error, Refused) and error.code == Code.NAME_TAKEN:
            self.error_text = f"{error} Try another, or use a code below if it is yours."

    def _recover(self) -> None:
        self.navigator.open_recovery_code(self._name.text)


class LinkCodeScreen(_SignInScreen):
    heading = "Link this computer"
    advice = "On a device where you are signed in, open your account and choose Link a device."
    error_top = 310

    def __init__(self, context: AppContext) -> None:
        super().__init__(context)
        self._code = TextField(card_row(150), "Link code", self.submit)
        self.focus = self._code.area

    def controls(self) -> list[Control]:
        submit = Button(card_row(216, 60), "Link", self.submit, "primary", not self.is_busy)
        server = f"{server_label(self.context.session.server)} · change"
        change = Button(card_row(384, 40), server, self.navigator.open_choose_server, "link")
        return [self._code, submit, change, self.back_button()]

    def sign_in(self, client: Client) -> SavedSignIn:
        linked = client.sign_in_by_link(self._code.text)
        kept = {player.name: player.recovery_code for player in self.context.session.known_players}
        return SavedSignIn(**linked.model_dump(), recovery_code=kept.get(linked.name, ""))


class _NameAndCodeScreen(_SignInScreen):
    error_top = 350
    code_label = ""
    submit_label = ""

    def __init__(self, context: AppContext, name: str = "") -> None:
        super().__init__(context)
        self._name = TextField(card_row(122), "Your name", self._to_code, name)
        self._code = TextField(card_row(188), self.code_label, self.submit)
        self.focus = (self._code if name else self._name).area

    def controls(self) -> list[Control]:
        area = card_row(254, 60)
        submit = Button(area, self.submit_label, self.submit, "primary", not self.is_busy)
        return [self._name, self._code, submit, self.back_button()]

    def _to_code(self) -> None:
        self.focus = self._code.area


class InviteCodeScreen(_NameAndCodeScreen):
    heading = "This server is by invitation"
    advice = "Type or paste the code that its host gave you."
    code_label = "Invitation code"
    submit_label = "Start playing"

    def sign_in(self, client: Client) -> SavedSignIn:
        return SavedSignIn(**client.join(self._name.text, self._code.text).model_dump())


class RecoveryCodeScreen(_NameAndCodeScreen):
    heading = "Welcome back"
    advice = "You were given it with your name. Settings shows it too."
    code_label = "Recovery code"
    submit_label = "Sign in"

    def sign_in(self, client: Client) -> SavedSignIn:
        code = self._code.text.strip().upper()
        return SavedSignIn(**client.sign_in(self._name.text, code).model_dump(), recovery_code=code)
