"""Playing at a table, or watching it."""

import pygame
from pygame import FRect

from mahjong_client.games.table.centre import draw_timer
from mahjong_client.games.table.marks import draw_emotes, underline
from mahjong_client.games.table.painter import faces_of
from mahjong_client.games.table.shown_table import ShownTable
from mahjong_client.games.table.tabletop import FOOT, draw_refusal, draw_tabletop, draw_title
from mahjong_client.games.table.tile_positions import TileKey
from mahjong_client.games.table.waits_panel import WaitsPanel
from mahjong_client.navigation import ParentLobby
from mahjong_client.render import theme
from mahjong_client.render.canvas import PAGE, Canvas
from mahjong_client.screens.tables.dialogs import EmotesDialog, SwitchesDialog, send_switches
from mahjong_client.screens.tables.disconnected import TableDisconnectedDialog
from mahjong_client.screens.tables.footer import note_for, seat_buttons
from mahjong_client.screens.tables.hand_end import HandEndControls
from mahjong_client.ui.background_tasks import wake_window
from mahjong_client.ui.confirm_dialog import ConfirmDialog
from mahjong_client.ui.context import AppContext
from mahjong_client.ui.controls import Button, ToggleSwitch, side_by_side
from mahjong_client.ui.events import Input, KeyPress
from mahjong_client.ui.screen import Screen
from mahjong_protocol.table_words import LEAVE_DETAIL, LEAVE_QUESTION

_RULES, _LEAVE = side_by_side(FRect(1036, 16, 212, 34), 2, gap=8)
_SWITCHES, _EMOTES = _RULES.move(0, 40), _LEAVE.move(0, 40)
_WAITS = FRect(1196, 98, 52, 28)
_SHORTCUTS = {pygame.K_s: _SWITCHES, pygame.K_e: _EMOTES}


class TableScreen(Screen):
    _hand_end: HandEndControls
    """Set when the first state arrives, and again for each hand."""

    def __init__(self, context: AppContext, lobby: ParentLobby) -> None:
        super().__init__(context)
        self.live = lobby.live.table(on_change=wake_window)
        self.shown: ShownTable | None = None
        self._lobby = lobby
        self._waits_panel = WaitsPanel()
        send_switches(context, self.live)

    def leave(self) -> None:
        self.live.close()

    def update(self, now: int) -> None:
        if self.shown is None and self.live.table:
            self.shown = ShownTable(self.context, self.live, self.live.table)
            self._begin_hand(self.shown)
        if self.shown:
            self.shown.catch_up(now)
            if self.shown.table.hand != self._hand_end.hand:
                self._begin_hand(self.shown)
        if self.live.status in ("replaced", "refused"):
            self._lobby.keeps_place = True
            self.show_dialog(TableDisconnectedDialog(self.context, self.live, self._reconnect))

    def dismisses_dialogs(self) -> bool:
        table = self.live.table
        return bool(table and self.shown and table.hand != self._hand_end.hand)

    def ms_until_redraw(self, now: int) -> int:
        if self.shown is None:
            return 1_000
        if self.shown.animation.is_moving(now):
            return 0
        if self.shown.emotes:
            return 250
        return (self.shown.timer_ms() or 0) % 1_000 or 1_000

    def controls(self) -> list[Button]:
        buttons = [
            Button(_RULES, "Rules", self._lobby.show_rules),
            Button(_LEAVE, "Leave", self.back),
        ]
        if (shown := self.shown) is None:
            return buttons
        is_seated = shown.table.seat is not None
        buttons.append(Button(_EMOTES, "Emotes", self._show_emotes))
        if is_seated and not shown.table.is_over:
            buttons.insert(-1, Button(_SWITCHES, "Switches", self._show_switches))
            is_on = self.context.preferences.current.shows_waits
            buttons.append(ToggleSwitch(_WAITS, "Show waits", self._flip_waits, is_on=is_on))
        if self._hand_end.has_begun:
            return [*self._hand_end.buttons(), *seat_buttons(shown), *buttons]
        claims = shown.table_input.buttons() if is_seated else []
        return [*claims, *seat_buttons(shown), *buttons]

    def handle(self, event: Input, now: int) -> None:
        if isinstance(event, KeyPress) and event.code in (pygame.K_RETURN, pygame.K_SPACE):
            is_for_a_button = any(c.enabled and c.area == self.focus for c in self.controls())
            is_over = self.shown is not None and self._hand_end.has_begun
            # Space passes so often that it must never skip the score as well.
            if is_for_a_button or (is_over and event.code == pygame.K_RETURN):
                super().handle(event, now)
                self.focus = self.focus if is_over else None
                return
        if isinstance(event, KeyPress) and not event.command and event.code in _SHORTCUTS:
            for button in self.controls():
                if button.area == _SHORTCUTS[event.code]:
                    self._activate(button)
        elif self.shown and self.shown.table_input.handle(event):
            self.focus = self.error_text = None
        else:
            super().handle(event, now)

    def back(self) -> None:
        context, table = self.context, self.live.table
        if table is None or table.seat is None or table.is_over:
            self._leave_room()
            return
        leave = self._leave_room
        self.show_dialog(
            ConfirmDialog(context, LEAVE_QUESTION, LEAVE_DETAIL, "Keep playing", "Leave", leave)
        )

    def paint(self, canvas: Canvas, now: int) -> None:
        if (shown := self.shown) is None:
            canvas.tile(None, (PAGE.centerx, 320), 72, angle=-6)
            note = "Reconnecting…" if self.live.status == "offline" else "Dealing…"
            canvas.text(self.live.trouble or note, PAGE.center, 20, theme.MUTED, align="centre")
            return
        if self is not self.stack.top:  # Play goes on under the rules, or a question.
            shown.catch_up(now)
        view, picked = shown.table.view, shown.table_input.picked
        middle, lifted = self._hand_end.middle, None if shown.table_input.choice else picked
        draw_title(canvas, view, f"Room {self._lobby.live.room.code}")
        draw_tabletop(canvas, shown.animation, shown.sitters, middle, now, lifted)
        underline(canvas, shown.animation, self._tiles_to_notice(shown), now)
        draw_emotes(canvas, view, shown.emotes)
        if "you" in view and not shown.table.is_over:
            canvas.text("Show waits", (_RULES.left + 4, _WAITS.centery), 17)
            if self.context.preferences.current.shows_waits and not self._hand_end.has_begun:
                self._waits_panel.draw(canvas, view, picked and picked[2])
        if (left := shown.timer_ms()) is not None and view["timer_ms"] and middle == "discards":
            draw_timer(canvas, left, view["timer_ms"])
        if not self.error_text and not any(seat_buttons(shown)):
            note, colour = note_for(shown)
            if note == shown.refusal:
                draw_refusal(canvas, note)
            else:
                canvas.text(note, FOOT, 15, colour, align="centre", fit=1220)

    def draw(self, canvas: Canvas, now: int) -> None:
        with canvas.game_faces(faces_of(self._lobby.live.room.options)):
            super().draw(canvas, now)

    def draw_error(self, canvas: Canvas, error_text: str) -> None:
        draw_refusal(canvas, error_text)

    def _tiles_to_notice(self, shown: ShownTable) -> list[TileKey]:
        """Those that a chow or a kong would use, or else the one suggested."""
        to_meld, suggestion = (
            shown.table_input.tiles_to_meld(self.context.pointer),
            shown.suggestion,
        )
        return to_meld or shown.table_input.find([suggestion.tile] if suggestion else [])

    def _show_switches(self) -> None:
        self.show_dialog(SwitchesDialog(self.context, self.live))

    def _show_emotes(self) -> None:
        self.show_dialog(EmotesDialog(self.context, self.live))

    def _begin_hand(self, shown: ShownTable) -> None:
        self._hand_end, self.focus = HandEndControls(self.context, shown, self._play_again), None
        self._lobby.games_shown = shown.table.round

    def _play_again(self) -> None:
        self.navigator.go_back()
        self._lobby.get_ready()

    def _leave_room(self) -> None:
        self.navigator.go_back()
        self.navigator.go_back()

    def _reconnect(self) -> None:
        self._lobby.keeps_place = False
        self.navigator.open_table(self._lobby, replace=True)

    def _flip_waits(self) -> None:
        wanted = not self.context.preferences.current.shows_waits
        with self.context.preferences.edit() as stored:
            stored.shows_waits = wanted
