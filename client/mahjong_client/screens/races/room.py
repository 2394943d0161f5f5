"""A race's room: who is in it, the countdown, the race as others see it, and its outcome."""

import math
from functools import partial
from typing import get_args

from pygame import FRect

from mahjong_client.api import LiveRoom
from mahjong_client.games.registry import GAME_UIS
from mahjong_client.render.canvas import Canvas
from mahjong_client.render.sound import Cue
from mahjong_client.screens.races import panels
from mahjong_client.screens.races.outcome import RaceOutcome
from mahjong_client.screens.shared.hosting import scanning_advice
from mahjong_client.screens.shared.rivals import RivalsPanel, last_call_text
from mahjong_client.screens.shared.room_screen import BESIDE_READY, MAIN, MEMBERS, RoomScreen
from mahjong_client.ui.context import AppContext
from mahjong_client.ui.controls import Button, side_by_side
from mahjong_client.ui.player_rows import IconButton
from mahjong_client.ui.rows import RowLink
from mahjong_engine.game import Level

BOT_LEVELS: tuple[Level, ...] = get_args(Level)

_ADD_BOT = FRect(MEMBERS.left + 12, MEMBERS.bottom - 52, MEMBERS.width - 24, 40)


class RaceRoomScreen(RoomScreen):
    def __init__(self, context: AppContext, live: LiveRoom) -> None:
        super().__init__(context, live)
        self._raced_run_id: str | None = None
        self._counted = 0
        self._page = 0
        self._phase = ""
        self._outcome = RaceOutcome(self, live)

    def update(self, now: int) -> None:
        if self.live.room.phase != self._phase:
            self._phase = self.live.room.phase
            self._page = panels.own_page(self.live.room, self.context.session.name)
        self._outcome.update()
        self.title = self._outcome.title or f"Room {self.live.room.code}"
        seconds = self._countdown()
        if seconds and seconds != self._counted:
            self.context.sounds.play(Cue.TICK)
        self._counted = seconds
        if self.live.run and self.live.run.id != self._raced_run_id:
            self._raced_run_id = self.live.run.id
            self.context.sounds.play(Cue.GO)
            self.navigator.open_race(self.live.run, self.live)

    def ms_until_redraw(self, now: int) -> int:
        return 1_000 if self.live.room.phase == "lobby" else 100

    def controls(self) -> list[Button]:
        room, me, page = self.live.room, self.me(), self._page % self._page_count()
        buttons = [self.ready_button()]
        if self.is_host():
            can_start = room.phase == "lobby" and sum(member.ready for member in room.members) > 1
            start = self.request(self.live.start)
            buttons.append(Button(BESIDE_READY, "Start now", start, enabled=can_start))
            buttons += self._bot_buttons(page) if room.phase == "lobby" else []
        if room.phase == "lobby" and not (me and me.ready):  # A replay would hide the countdown.
            for area, name, run_id in panels.outcome_rows(MAIN, room, page):
                over_name, over_figures = panels.split_outcome_row(area)
                profile = partial(self.navigator.open_profile, name, room.game)
                buttons.append(RowLink(over_name, name, profile))
                buttons.append(RowLink(over_figures, f"Watch {name}", partial(self._watch, run_id)))
        buttons += self.invitation_buttons() + self._outcome.buttons()
        if self._page_count() > 1:
            more = f"Page {page + 1} of {self._page_count()} →"
            buttons.append(Button(FRect(1056, 42, 160, 44), more, partial(self.turn_page, 1)))
        return [*buttons, self.back_button()]

    def turn_page(self, pages: int) -> None:
        self._page += pages

    def paint(self, canvas: Canvas, now: int) -> None:
        room, name = self.live.room, self.context.session.name
        game_view = GAME_UIS[room.game].game_view
        page = self._page % self._page_count()
        panels.draw_members(canvas, MEMBERS, room, name, page)
        canvas.card(MAIN)
        if room.phase == "countdown":
            game_view.prepare(canvas)
            RivalsPanel.prepare(canvas, game_view)
            panels.draw_countdown(canvas, MAIN, self._countdown(), self.is_due_to_play())
        elif room.phase == "playing":
            panels.draw_boards(canvas, MAIN, self.live, game_view, name, page)
        elif room.round:
            panels.draw_outcome(canvas, MAIN, room, name, page)
            self._outcome.draw(canvas)
        elif self.invitation.server:
            advice = scanning_advice(self.context)
            panels.draw_welcome_with_qr_code(canvas, MAIN, room, str(self.invitation), advice)
        else:
            panels.draw_welcome(canvas, MAIN, room)
        self.paint_bar(
            canvas, last_call_text(self.live) or (room.round.note if room.round else None)
        )

    def is_due_to_play(self) -> bool:
        played, name = self.live.room.round, self.context.session.name
        return any(p.name == name and p.result is None for p in played.players) if played else False

    def _bot_buttons(self, page: int) -> list[Button]:
        live, areas = self.live, side_by_side(_ADD_BOT, len(BOT_LEVELS), gap=6)
        buttons = [
            Button(area, f"+ {level.capitalize()} bot", self.request(live.add_bot, level))
            for level, area in zip(BOT_LEVELS, areas, strict=True)
        ]
        for row, name in panels.bot_rows(MEMBERS, live.room, page):
            area = FRect(row.left + 238, row.top + 7, 28, 28)
            buttons.append(IconButton(area, f"Remove {name}", self.request(live.remove_bot, name)))
        return buttons

    def _countdown(self) -> int:
        room = self.live.room
        if room.phase != "countdown" or room.round is None:
            return 0
        return max(0, math.ceil(self.live.seconds_until(room.round.starts_at)))

    def _page_count(self) -> int:
        return panels.page_count(self.live.room)

    def _watch(self, run_id: str) -> None:
        self.navigator.open_replay(run_id)
