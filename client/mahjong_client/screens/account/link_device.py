"""Showing a code with which a phone, a browser or another computer signs in as this player."""

import math
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from functools import partial

from pygame import FRect

from mahjong_client.api import ApiError
from mahjong_client.render import theme
from mahjong_client.render.canvas import Canvas
from mahjong_client.render.qr_codes import draw_qr_code
from mahjong_client.render.text import Style
from mahjong_client.screens.shared.hosting import (
    address_for_others,
    can_host,
    offer_hosting,
    scanning_advice,
)
from mahjong_client.ui.controls import Button
from mahjong_client.ui.screen import Screen
from mahjong_protocol.players import LinkCode, Session

_CARD = FRect(160, 132, 960, 540)
_QR_CENTRE = _CARD.left + 240, _CARD.centery - 18
_WORDS = FRect(_CARD.left + 480, _CARD.top, 432, _CARD.height)
_ACTION = FRect(_CARD.centerx - 160, _CARD.top + 340, 320, 60)
_POLL_MS = 1_000


class LinkDeviceScreen(Screen):
    title = "Link a device"
    code: str | None = None
    """While one is on show."""
    _address: str | None = None
    _expires_at = datetime.min.replace(tzinfo=UTC)
    _known: frozenset[str] = frozenset()
    _linked: Session | None = None
    _poll_at: float = 0

    def enter(self) -> None:
        self._address = address_for_others(self.context)
        if self._address and not self.code:
            self._ask_for_code()

    def update(self, now: int) -> None:
        if self.code and not self._seconds_left():
            self.code = None
        if self.code and now >= self._poll_at:
            self._poll_at = math.inf
            self.context.tasks.start(self._new_sign_in, partial(self._polled, now), self.show_error)

    def ms_until_redraw(self, now: int) -> int:
        return 250 if self.code else 1_000

    def controls(self) -> list[Button]:
        if self._linked:
            action = Button(_ACTION, "Done", self.back, "primary")
        elif can_host(self.context):
            action = Button(_ACTION, "Open to this network", self._offer_hosting, "primary")
        elif self._address and not self.code and not self.is_busy:
            action = Button(_ACTION, "Show a new code", self._ask_for_code, "primary")
        else:
            return [self.back_button()]
        return [action, self.back_button()]

    def paint(self, canvas: Canvas, now: int) -> None:
        canvas.card(_CARD)
        if self.code:
            self._paint_code(canvas, self.code)
        elif not self.is_busy:
            heading, detail = self._outcome()
            x = _CARD.centerx
            canvas.text(heading, (x, _CARD.top + 170), 32, style=Style.DISPLAY, align="centre")
            canvas.paragraph(detail, (x, _CARD.top + 230), 560, 19, align="centre")

    def _paint_code(self, canvas: Canvas, code: str) -> None:
        draw_qr_code(canvas, f"{self._address}/link#{code}", _QR_CENTRE, 370)
        under = _QR_CENTRE[0], _QR_CENTRE[1] + 216
        canvas.text(scanning_advice(self.context), under, 16, theme.MUTED, align="centre", fit=440)
        left, top, width = _WORDS.left, _WORDS.top, _WORDS.width
        canvas.caption("Link code", (left, top + 78))
        canvas.text(code, (left, top + 130), 48, theme.GOLD, Style.BOLD, fit=width)
        minutes, seconds = divmod(self._seconds_left(), 60)
        life = f"It works once, for {minutes}:{seconds:02} more."
        canvas.text(life, (left, top + 192), 18)
        canvas.text("Whoever has it can sign in as you.", (left, top + 220), 18)
        canvas.rule(left, _WORDS.right, top + 262)
        canvas.caption("Or type it in a browser, at", (left, top + 300))
        canvas.text(f"{self._address}/link", (left, top + 328), 18, theme.GOLD, fit=width)
        canvas.caption("Or in the game on another computer", (left, top + 384))
        steps = "Choose this server, and then “I have a link code”."
        canvas.paragraph(steps, (left, top + 412), width, 18, theme.IVORY)

    def _outcome(self) -> tuple[str, str]:
        if self._linked:
            device = self._linked.device or "Your other device"
            return "Linked", f"{device} now plays as {self.context.session.name}."
        if can_host(self.context):
            return (
                "Your server is private",
                "Open it to this network, so that a phone can reach it.",
            )
        if not self._address:
            return "No network", "Connect this computer to the network that your phone is on."
        if self.error_text:
            return "No code yet", "The server did not give one."
        return "That code has run out", "Each lasts a few minutes, so that nobody can guess it."

    def _seconds_left(self) -> int:
        # By the wall clock, which runs on while a laptop sleeps.
        return max(0, math.ceil((self._expires_at - datetime.now(UTC)).total_seconds()))

    def _ask_for_code(self) -> None:
        client = self.context.session.client
        self.run_task(
            lambda: (client.sessions(), client.new_link_code()), lambda got: self._show(*got)
        )

    def _show(self, sign_ins: list[Session], link: LinkCode) -> None:
        self._known = frozenset(each.id for each in sign_ins)
        self._expires_at = datetime.now(UTC) + timedelta(milliseconds=link.expires_in_ms)
        self.code = link.code

    def _new_sign_in(self) -> Session | None:
        with suppress(ApiError):  # The code is good whether or not its use is noticed.
            sign_ins = self.context.session.client.sessions()
            return next((each for each in sign_ins if each.id not in self._known), None)
        return None

    def _polled(self, asked_at: int, linked: Session | None) -> None:
        self._poll_at = asked_at + _POLL_MS
        if linked:
            self._linked, self.code = linked, None

    def _offer_hosting(self) -> None:
        def come_back(_: object) -> None:
            self.context.after_sign_in = lambda navigator: navigator.open_link_device()

        offer_hosting(self, come_back)
