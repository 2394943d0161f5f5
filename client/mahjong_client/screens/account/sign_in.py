"""Joining with a name and perhaps an invitation, or signing in with a link or recovery code."""

from mahjong_client.api import Client, Refused
from mahjong_client.api.entry_links import EntryLink
from mahjong_client.local.preferences import SavedSignIn
from mahjong_client.local.session import server_label
from mahjong_client.render import theme
from mahjong_client.render.canvas import Canvas
from mahjong_client.render.text import Style
from mahjong_client.ui.context import AppContext
from mahjong_client.ui.controls import RADIUS, Button, Control, side_by_side
from mahjong_client.ui.form_screen import FormScreen, card_row
from mahjong_client.ui.text_field import TextField
from mahjong_protocol.problems import Code


class _SignInScreen(FormScreen):
    @property
    def name_over_card(self) -> str:
        return self.context.session.info.name or super().name_over_card

    def submit(self) -> None:
        typed = " ".join(each.text for each in self.controls() if isinstance(each, TextField))
        if EntryLink.find(typed):  # It names its own server, which may not be this one.
            self.navigator.connect(typed)
        elif not self.is_busy:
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

    def __init__(self, context: AppContext, code: str = "") -> None:
        super().__init__(context)
        self._code = TextField(card_row(150), "Link code", self.submit, code)
        self._has_new_recovery_code = False
        self.focus = self._code.area
        if code:
            self.advice = "Use only a link that you made, or asked this server’s host for."

    def controls(self) -> list[Control]:
        submit = Button(card_row(216, 60), "Link", self.submit, "primary", not self.is_busy)
        server = f"{server_label(self.context.session.server)} · change"
        change = Button(card_row(384, 40), server, self.navigator.open_choose_server, "link")
        return [self._code, submit, change, self.back_button()]

    def sign_in(self, client: Client) -> SavedSignIn:
        linked = client.sign_in_by_link(self._code.text)
        kept = {player.name: player.recovery_code for player in self.context.session.known_players}
        self._has_new_recovery_code = linked.recovery_code is not None
        code = linked.recovery_code or kept.get(linked.name, "")
        return SavedSignIn(name=linked.name, token=linked.token, recovery_code=code)

    def _signed_in(self, player: SavedSignIn) -> None:
        super()._signed_in(player)
        if self._has_new_recovery_code:
            self.stack.top.show_dialog(NewRecoveryCodeScreen(self.context, player))


class NewRecoveryCodeScreen(FormScreen):
    heading = "Your new recovery code"
    advice = "The old one no longer works. Keep this one safe. Settings shows it too."

    def __init__(self, context: AppContext, player: SavedSignIn) -> None:
        super().__init__(context)
        self._player = player

    def controls(self) -> list[Control]:
        return [Button(card_row(300, 60), "I have kept it", self.back, "primary")]

    def paint(self, canvas: Canvas, now: int) -> None:
        super().paint(canvas, now)
        well, player = card_row(190, 70), self._player
        canvas.text(player.name, (well.centerx, well.top - 24), 18, align="centre", fit=well.width)
        canvas.box(well, theme.WELL, theme.CLEAR, RADIUS)
        canvas.text(player.recovery_code, well.center, 25, theme.GOLD, Style.BOLD, "centre")


class _NameAndCodeScreen(_SignInScreen):
    error_top = 350
    code_label = ""
    submit_label = ""

    def __init__(self, context: AppContext, name: str = "", code: str = "") -> None:
        super().__init__(context)
        self._name = TextField(card_row(122), "Your name", self._after_name, name)
        self._code = TextField(card_row(188), self.code_label, self.submit, code)
        self.focus = (self._code if name else self._name).area

    def controls(self) -> list[Control]:
        area = card_row(254, 60)
        submit = Button(area, self.submit_label, self.submit, "primary", not self.is_busy)
        return [self._name, self._code, submit, self.back_button()]

    def _after_name(self) -> None:
        if self._code.text or EntryLink.find(self._name.text):
            self.submit()
        else:
            self.focus = self._code.area


class InviteCodeScreen(_NameAndCodeScreen):
    heading = "This server is by invitation"
    advice = "Type or paste the code that its host gave you."
    code_label = "Invitation code"
    submit_label = "Start playing"

    def __init__(self, context: AppContext, name: str = "", code: str = "") -> None:
        super().__init__(context, name, code)
        if code:
            self.heading = "You are invited"
            self.advice = f"Choose a name to join {server_label(context.session.server)}."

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
