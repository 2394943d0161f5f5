"""A player's own account: where they are signed in, and their data."""

from collections.abc import Callable
from functools import partial

from pygame import FRect

from mahjong_art.formatting import day_text
from mahjong_client.local.downloads import save_download
from mahjong_client.render import theme
from mahjong_client.render.canvas import PAGE, Canvas
from mahjong_client.render.text import Style
from mahjong_client.screens.account.delete import forget_player
from mahjong_client.ui.confirm_dialog import ConfirmDialog
from mahjong_client.ui.controls import Button, side_by_side
from mahjong_client.ui.screen import BODY, Screen
from mahjong_protocol.players import Session

_SIGN_INS = BODY.move_to(width=672)
_EXPORT = FRect(752, BODY.top, 464, 308)
_DELETE = _EXPORT.move_to(bottom=BODY.bottom)
_INSET = 36
_ROW_HEIGHT = 80
_PER_PAGE = 5


def _row(index: int) -> FRect:
    top = _SIGN_INS.top + 72 + index * _ROW_HEIGHT
    return FRect(_SIGN_INS.left + _INSET, top, _SIGN_INS.width - 2 * _INSET, _ROW_HEIGHT)


def _foot_of(card: FRect) -> FRect:
    return FRect(card.left + _INSET, card.bottom - 82, card.width - 2 * _INSET, 50)


class AccountScreen(Screen):
    title = "Your account"
    _sign_ins: tuple[Session, ...] = ()
    _first = 0
    _notice = ""

    def enter(self) -> None:
        self._refresh_after(lambda: None)

    def controls(self) -> list[Button]:
        context, buttons = self.context, []
        for index, sign_in in enumerate(self._shown()):
            area = FRect(_row(index).right - 132, _row(index).centery - 23, 132, 46)
            revoke = partial(context.session.client.revoke_session, sign_in.id)
            if sign_in.current:
                buttons.append(Button(area, "Sign out", self._ask_to_sign_out))
            else:
                buttons.append(Button(area, "Revoke", partial(self._refresh_after, revoke)))
        link, others = side_by_side(_foot_of(_SIGN_INS), 2)
        more = FRect(_row(0).right - 132, _SIGN_INS.top + 24, 132, 40)
        revoke_others = partial(self._refresh_after, context.session.client.sign_out_elsewhere)
        has_others = len(self._sign_ins) > 1
        return [
            *buttons,
            Button(link, "Link a device", self.navigator.open_link_device),
            Button(others, "Sign out everywhere else", revoke_others, enabled=has_others),
            *([Button(more, "More →", self._turn_page)] if len(self._sign_ins) > _PER_PAGE else []),
            Button(_foot_of(_EXPORT), "Download my data", self._export),
            Button(_foot_of(_DELETE), "Delete my account…", self.navigator.open_delete_account),
            self.back_button(),
        ]

    def paint(self, canvas: Canvas, now: int) -> None:
        _paint_card(canvas, _SIGN_INS, "Where you are signed in")
        for index, sign_in in enumerate(self._shown()):
            _paint_sign_in(canvas, _row(index), sign_in)
        kept = "One JSON file with all that this server keeps about you: every run, move and score."
        _paint_card(canvas, _EXPORT, "Take a copy", kept)
        lost = "Removes your name, runs and scores from this server, for good. We will ask first."
        _paint_card(canvas, _DELETE, "Leave this server", lost)
        if not self.error_text:
            canvas.text(self._notice, (PAGE.centerx, 772), 16, theme.JADE, align="centre", fit=1152)

    def _shown(self) -> tuple[Session, ...]:
        return self._sign_ins[self._first :][:_PER_PAGE]

    def _turn_page(self) -> None:
        self._first += _PER_PAGE
        if not self._shown():
            self._first = 0

    def _refresh_after(self, change: Callable[[], None]) -> None:
        client = self.context.session.client

        def fetch() -> tuple[str, list[Session]]:
            change()
            return client.me().name, client.sessions()

        self.run_task(fetch, lambda answer: self._show(*answer))

    def _show(self, name: str, sign_ins: list[Session]) -> None:
        self.context.session.take_name(name)
        sign_ins.sort(key=lambda each: (each.current, each.created_at), reverse=True)
        self._sign_ins = tuple(sign_ins)
        if not self._shown():
            self._first = 0

    def _export(self) -> None:
        client = self.context.session.client
        self._notice, self.error_text = "Gathering your data…", None
        # Not `run_task`, or revoking a sign-in meanwhile would lose word of where the file went.
        self.context.tasks.start(
            lambda: save_download("mahjong-race-export.json", client.export_my_data()),
            partial(setattr, self, "_notice"),
            self.show_error,
        )

    def _ask_to_sign_out(self) -> None:
        context, player = self.context, self.context.session.player
        assert player is not None
        detail = f"To come back you need your recovery code. Write it down: {player.recovery_code}"
        if not player.recovery_code:
            detail = "To come back you need your recovery code, or a link code from another device."
        sign_out = partial(
            self.run_task, context.session.client.sign_out, lambda _: forget_player(context)
        )
        self.show_dialog(
            ConfirmDialog(context, "Sign out here?", detail, "Stay", "Sign out", sign_out)
        )


def _paint_card(canvas: Canvas, card: FRect, heading: str, detail: str = "") -> None:
    left = card.left + _INSET
    canvas.card(card)
    canvas.text(heading, (left, card.top + 44), 22, style=Style.BOLD)
    canvas.paragraph(detail, (left, card.top + 92), card.width - 2 * _INSET, 17)


def _paint_sign_in(canvas: Canvas, row: FRect, sign_in: Session) -> None:
    elsewhere = sign_in.device or "Elsewhere"
    name, colour = ("This computer", theme.GOLD) if sign_in.current else (elsewhere, theme.IVORY)
    since = sign_in.created_at.astimezone()
    note = f"Since {day_text(since.date())}, {since:%H:%M}"
    canvas.rule(row.left, row.right, row.top)
    canvas.text(name, (row.left, row.top + 28), 18, colour, Style.BOLD)
    canvas.text(note, (row.left, row.top + 54), 16, theme.MUTED)
