"""The base of the screens inside a room: the invitation, getting ready, and leaving."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from pygame import FRect

from mahjong_client.api import ApiError, LiveRoom
from mahjong_client.render import theme
from mahjong_client.render.canvas import PAGE, Canvas
from mahjong_client.render.text import Style
from mahjong_client.screens.shared.hosting import address_for_others
from mahjong_client.screens.shared.invitation_dialog import InvitationDialog
from mahjong_client.screens.shared.invitations import Invitation
from mahjong_client.ui import clipboard
from mahjong_client.ui.context import AppContext
from mahjong_client.ui.controls import Button
from mahjong_client.ui.screen import MARGIN, Screen
from mahjong_protocol.rooms import Member

MEMBERS = FRect(MARGIN, 116, 400, 536)
MAIN = FRect(488, 116, 728, 536)
BAR = FRect(MARGIN, 676, 1152, 64)
BESIDE_READY = FRect(BAR.right - 472, BAR.top + 5, 160, 54)
_QR_BUTTON = FRect(BAR.left + 176, BAR.top + 5, 56, 54)


class RoomScreen(Screen):
    keeps_place = False
    """Whether to disconnect without leaving the room, since the player will reconnect."""

    def __init__(self, context: AppContext, live: LiveRoom) -> None:
        super().__init__(context)
        self.live = live
        self.title = f"Room {live.room.code}"
        self.invitation = Invitation(address_for_others(context), live.room.code)
        self._has_copied = False

    def leave(self) -> None:
        if self.keeps_place:
            self.live.close()
        elif not self.context.is_closing:
            self.context.tasks.start(self.live.leave, lambda _: None, lambda _: None)
        elif self.is_due_to_play():
            self.live.close()
            with self.context.preferences.edit() as stored:
                stored.sign_ins(self.context.session.server).interrupted_room = self.live.room.code
        else:
            with suppress(ApiError):
                self.live.leave()

    def is_due_to_play(self) -> bool:
        raise NotImplementedError

    def me(self) -> Member | None:
        name = self.context.session.name
        return next((member for member in self.live.room.members if member.name == name), None)

    def is_host(self) -> bool:
        return self.live.room.host == self.context.session.name

    def request(self, command: Callable[..., object], *arguments: object) -> Callable[[], None]:
        """A button's action, which asks something of the room."""
        return partial(self.run_task, partial(command, *arguments), lambda _: None)

    def ready_button(self) -> Button:
        live, room, me = self.live, self.live.room, self.me()
        area = FRect(BAR.right - 300, BAR.top, 300, BAR.height)
        if me is None:
            return Button(area, "Join this room", self.request(live.join), "primary")
        if me.ready:
            return Button(area, "Not ready", self.request(live.ready, False))
        is_starting = room.phase == "countdown"
        label = "Starting…" if is_starting else "Rematch" if room.round else "Ready"
        return Button(area, label, self.request(live.ready), "primary", not is_starting)

    def invitation_buttons(self) -> list[Button]:
        label = "Copied ✓" if self._has_copied else "Copy invitation"
        copy = Button(FRect(BAR.left, BAR.top + 5, 168, 54), label, self._copy)
        return (
            [copy, Button(_QR_BUTTON, "QR", self._show_qr_code)]
            if self.invitation.server
            else [copy]
        )

    def back_button(self) -> Button:
        return Button(super().back_button().area, "← Leave", self.back)

    def paint_bar(self, canvas: Canvas, note: str | None) -> None:
        left = 18 + (_QR_BUTTON.right if self.invitation.server else BAR.left + 168)
        canvas.caption("Invitation", (left, BAR.top + 19))
        canvas.text(str(self.invitation), (left, BAR.top + 44), 17, theme.GOLD, fit=420)
        if self.live.status == "offline":
            note = "Reconnecting… Your place in the room is kept."
        if not self.error_text and (note := self.live.trouble or note):
            canvas.text(note, (PAGE.centerx, 772), 16, theme.GOLD, Style.BOLD, "centre", 1220)

    def _show_qr_code(self) -> None:
        live, address = self.live, str(self.invitation)
        title = f"Room {live.room.code}"
        self.show_dialog(InvitationDialog(self.context, title, address, lambda: live.room.phase))

    def _copy(self) -> None:
        self._has_copied = clipboard.copy(str(self.invitation))
