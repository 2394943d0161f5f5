"""Joining with a name and perhaps an invitation, or signing in with a recovery code."""

from mahjong_client.api import Client, Refused
from mahjong_client.preferences import SignIn
from mahjong_client.scenes.card import CardScene, card_row
from mahjong_client.scenes.choose_server import ServerScene
from mahjong_client.session import server_label
from mahjong_client.ui.controls import Button, Control
from mahjong_client.ui.stage import Stage
from mahjong_client.ui.text_field import TextField
from mahjong_protocol.problems import Code


class _SigningIn(CardScene):
    def submit(self) -> None:
        if not self.is_busy:
            self.ask(self._on_own_client, self._signed_in)

    def sign_in(self, client: Client) -> SignIn:
        raise NotImplementedError

    def _on_own_client(self) -> SignIn:
        # The session's client must stay with its player if this scene is left meanwhile.
        with Client(self.stage.session.client.url) as client:
            return self.sign_in(client)

    def _signed_in(self, player: SignIn) -> None:
        self.stage.session.switch_to(player)
        self.stage.go_home()


class JoinScene(_SigningIn):
    heading = "What shall we call you?"
    advice = "A name is all you need. It goes on the leaderboard."
    trouble_top = 280

    def __init__(self, stage: Stage, trouble: str | None = None) -> None:
        super().__init__(stage)
        self.trouble = trouble
        self._name = TextField(card_row(122), "Your name", self.submit)
        self.focus = self._name.area

    def controls(self) -> list[Control]:
        stage = self.stage
        server = f"{server_label(stage.session.server)} · change"
        controls: list[Control] = [
            self._name,
            Button(card_row(188, 60), "Start playing", self.submit, "primary", not self.is_busy),
            Button(card_row(340, 40), "I have a recovery code", self._recover, "link"),
            Button(card_row(384, 40), server, lambda: stage.push(ServerScene(stage)), "link"),
        ]
        return [*controls, self.back_button()] if stage.session.player else controls

    def back(self) -> None:
        if self.stage.session.player:
            super().back()

    def sign_in(self, client: Client) -> SignIn:
        return SignIn(**client.join(self._name.text).model_dump())

    def complain(self, error: Exception) -> None:
        if isinstance(error, Refused) and error.code == Code.INVITE_NEEDED:
            self.stage.push(InviteScene(self.stage, self._name.text))
            return
        super().complain(error)
        if isinstance(error, Refused) and error.code == Code.NAME_TAKEN:
            self.trouble = f"{error} Try another, or use your recovery code if it is yours."

    def _recover(self) -> None:
        self.stage.push(RecoverScene(self.stage, self._name.text))


class _NameAndCode(_SigningIn):
    trouble_top = 350
    code_label = ""
    submit_label = ""

    def __init__(self, stage: Stage, name: str = "") -> None:
        super().__init__(stage)
        self._name = TextField(card_row(122), "Your name", self._to_code, name)
        self._code = TextField(card_row(188), self.code_label, self.submit)
        self.focus = (self._code if name else self._name).area

    def controls(self) -> list[Control]:
        area = card_row(254, 60)
        submit = Button(area, self.submit_label, self.submit, "primary", not self.is_busy)
        return [self._name, self._code, submit, self.back_button()]

    def _to_code(self) -> None:
        self.focus = self._code.area


class InviteScene(_NameAndCode):
    heading = "This server is by invitation"
    advice = "Type or paste the code that its host gave you."
    code_label = "Invitation code"
    submit_label = "Start playing"

    def sign_in(self, client: Client) -> SignIn:
        return SignIn(**client.join(self._name.text, self._code.text).model_dump())


class RecoverScene(_NameAndCode):
    heading = "Welcome back"
    advice = "Your code is under Settings, where you played before."
    code_label = "Recovery code"
    submit_label = "Sign in"

    def sign_in(self, client: Client) -> SignIn:
        code = self._code.text.strip().upper()
        return SignIn(**client.sign_in(self._name.text, code).model_dump(), recovery_code=code)
