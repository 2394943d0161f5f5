"""A table between games: its seats, and the options that its host has chosen."""

from collections.abc import Iterator
from functools import partial

from pygame import FRect

from mahjong_client.api import LiveRoom
from mahjong_client.render.canvas import Canvas
from mahjong_client.screens.shared.hosting import can_host, offer_hosting
from mahjong_client.screens.shared.room_screen import BESIDE_READY, RoomScreen
from mahjong_client.screens.tables import lobby_cards as cards
from mahjong_client.screens.tables.rules import RulesDialog
from mahjong_client.ui.context import AppContext
from mahjong_client.ui.controls import Button, side_by_side
from mahjong_client.ui.player_rows import IconButton
from mahjong_engine.registry import TABLE_GAMES
from mahjong_engine.table import BOT_LEVELS


class TableLobbyScreen(RoomScreen):
    def __init__(self, context: AppContext, live: LiveRoom) -> None:
        super().__init__(context, live)
        self._game = TABLE_GAMES[live.room.game]
        self.games_shown = self._games_begun() - (live.room.phase != "lobby")

    def leave(self) -> None:
        self.keeps_place |= not self.accepts_input  # The server is being opened to friends.
        super().leave()

    def update(self, now: int) -> None:
        if self._games_begun() > self.games_shown:
            self.games_shown = self._games_begun()
            self.navigator.open_table(self)

    def is_due_to_play(self) -> bool:
        return self.live.room.phase != "lobby" and self.me() is not None

    def controls(self) -> list[Button]:
        room = self.live.room
        buttons = [self.ready_button(), *self._seat_buttons(), *self._option_buttons()]
        if can_host(self.context):
            host = partial(offer_hosting, self, lambda _: room.code)
            buttons.append(Button(BESIDE_READY, "Host for friends", host))
        rules = Button(FRect(1112, 42, 104, 44), "Rules", self.show_rules)
        return [*buttons, *self.invitation_buttons(), rules, self.back_button()]

    def show_rules(self) -> None:
        self.show_dialog(RulesDialog(self.context, self._game, self.live.room.options))

    def get_ready(self) -> None:
        self.request(self.live.ready)()

    def paint(self, canvas: Canvas, now: int) -> None:
        room = self.live.room
        cards.draw_seats(canvas, room, self.context.session.name)
        cards.draw_options(canvas, self._game, room, self.is_host())
        note = "The first hand is dealt when all four are ready."
        if len(room.members) < room.capacity:
            note = f"A table takes four. Invite friends{', or add bots' if self.is_host() else ''}."
        self.paint_bar(canvas, note)

    def _games_begun(self) -> int:
        played = self.live.room.round
        return played.number if played else 0

    def _seat_buttons(self) -> Iterator[Button]:
        live = self.live
        for seat, member in enumerate(cards.seated(live.room) if self.is_host() else []):
            row = cards.seat_row(seat)
            if member is None:
                strip = FRect(row.left + 16, row.top + 54, row.width - 32, 44)
                areas = side_by_side(strip, len(BOT_LEVELS), gap=8)
                for level, area in zip(BOT_LEVELS, areas, strict=True):
                    add = self.request(live.add_bot, level, seat)
                    yield Button(area, f"+ {level.capitalize()} bot", add)
                continue
            area, name = FRect(row.right - 50, row.top + 58, 36, 36), member.name
            if seat:
                move = self.request(live.move_seat, name, seat - 1)
                yield IconButton(area, f"Move {name} up", move, sign="↑")
            if member.level:
                remove = self.request(live.remove_bot, name)
                yield IconButton(area.move(-42 if seat else 0, 0), f"Remove {name}", remove)

    def _option_buttons(self) -> Iterator[Button]:
        if not self.is_host():
            return
        chosen = self.live.room.options
        for area, preset in cards.preset_areas(self._game):
            choose = self.request(self.live.set_options, preset.values)
            is_chosen = cards.follows(chosen, preset)
            yield Button(area, preset.label, choose, "chosen" if is_chosen else "plain")
        for row, option in cards.option_rows(self._game):
            for area, (value, label) in cards.choice_areas(row, option, chosen):
                choose = self.request(self.live.set_options, {option.key: value})
                is_chosen = chosen.get(option.key, option.default) == value
                yield Button(area, label, choose, "chosen" if is_chosen else "plain")
