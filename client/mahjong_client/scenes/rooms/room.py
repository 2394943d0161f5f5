"""A room: who is in it, the countdown, the race as others see it, and its outcome."""

import math
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import get_args

from pygame import FRect

from mahjong_client.api import ApiError, LiveRoom
from mahjong_client.invitations import Invitation, network_address
from mahjong_client.preferences import PRIVATE
from mahjong_client.render import theme
from mahjong_client.render.canvas import PAGE, Canvas
from mahjong_client.render.sound import Cue
from mahjong_client.render.text import Style
from mahjong_client.scenes.boards.rows import RowLink, pages_turned
from mahjong_client.scenes.games import SCREENS
from mahjong_client.scenes.replay import ReplayScene
from mahjong_client.scenes.rooms import panels
from mahjong_client.scenes.rooms.names import CrossButton
from mahjong_client.scenes.rooms.racing import RaceScene
from mahjong_client.scenes.rooms.rivals import RivalsPanel, last_call_text
from mahjong_client.ui import clipboard
from mahjong_client.ui.controls import Button, side_by_side
from mahjong_client.ui.events import Input
from mahjong_client.ui.scene import MARGIN, Scene
from mahjong_client.ui.stage import Stage
from mahjong_engine.game import Level
from mahjong_protocol.rooms import Member

BOT_LEVELS: tuple[Level, ...] = get_args(Level)

_MEMBERS = FRect(MARGIN, 116, 400, 536)
_MAIN = FRect(488, 116, 728, 536)
_ADD_BOT = FRect(_MEMBERS.left + 12, _MEMBERS.bottom - 52, _MEMBERS.width - 24, 40)
_BAR = FRect(MARGIN, 676, 1152, 64)


class RoomScene(Scene):
    def __init__(self, stage: Stage, live: LiveRoom) -> None:
        super().__init__(stage)
        self.live = live
        self.title = f"Room {live.room.code}"
        self.invitation = Invitation(_address_for_others(stage), live.room.code)
        self._raced_run_id: str | None = None
        self._counted = 0
        self._has_copied = False
        self._page = 0
        self._phase = ""

    def leave(self) -> None:
        if not self.stage.is_closing:
            self.stage.errands.start(self.live.leave, lambda _: None, lambda _: None)
        elif self._is_due_to_race():
            self.live.close()
            with self.stage.preferences.edit() as stored:
                stored.sign_ins(self.stage.session.server).interrupted_room = self.live.room.code
        else:
            with suppress(ApiError):
                self.live.leave()

    def update(self, now: int) -> None:
        if self.live.room.phase != self._phase:
            self._phase = self.live.room.phase
            self._page = panels.own_page(self.live.room, self.stage.session.name)
        seconds = self._countdown()
        if seconds and seconds != self._counted:
            self.stage.sounds.play(Cue.TICK)
        self._counted = seconds
        if self.live.run and self.live.run.id != self._raced_run_id:
            self._raced_run_id = self.live.run.id
            self.stage.sounds.play(Cue.GO)
            self.stage.push(RaceScene(self.stage, self.live.run, self.live))

    def rest_ms(self, now: int) -> int:
        return 1_000 if self.live.room.phase == "lobby" else 100

    def controls(self) -> list[Button]:
        room, me, live = self.live.room, self._me(), self.live
        main = FRect(_BAR.right - 300, _BAR.top, 300, _BAR.height)
        if me is None:
            buttons = [Button(main, "Join this room", partial(self._do, live.join), "primary")]
        elif me.ready:
            buttons = [Button(main, "Not ready", partial(self._do, partial(live.ready, False)))]
        else:
            label = (
                "Starting…" if room.phase == "countdown" else "Rematch" if room.round else "Ready"
            )
            ready = partial(self._do, live.ready)
            buttons = [Button(main, label, ready, "primary", room.phase != "countdown")]
        if me and me.name == room.host:
            can_start = room.phase == "lobby" and sum(member.ready for member in room.members) > 1
            area = FRect(main.left - 172, _BAR.top + 5, 160, 54)
            buttons.append(
                Button(area, "Start now", partial(self._do, live.start), enabled=can_start)
            )
            buttons += self._bot_buttons()
        if room.phase == "lobby" and not (me and me.ready):  # A replay would hide the countdown.
            for area, name, run_id in panels.outcome_rows(
                _MAIN, room, self._page % self._page_count()
            ):
                buttons.append(RowLink(area, f"Watch {name}", partial(self._watch, run_id)))
        copy = "Copied ✓" if self._has_copied else "Copy invitation"
        buttons.append(Button(FRect(_BAR.left, _BAR.top + 5, 168, 54), copy, self._copy))
        if self._page_count() > 1:
            more = f"Page {self._page % self._page_count() + 1} of {self._page_count()} →"
            buttons.append(Button(FRect(1056, 42, 160, 44), more, partial(self._turn, 1)))
        return [*buttons, Button(FRect(MARGIN, 42, 104, 44), "← Leave", self.back)]

    def handle(self, event: Input, now: int) -> None:
        if pages := pages_turned(event):
            self._turn(pages)
        else:
            super().handle(event, now)

    def paint(self, canvas: Canvas, now: int) -> None:
        room, name = self.live.room, self.stage.session.name
        table = SCREENS[room.game].table
        page = self._page % self._page_count()
        panels.draw_members(canvas, _MEMBERS, room, name, page)
        canvas.card(_MAIN)
        if room.phase == "countdown":
            table.prepare(canvas)
            RivalsPanel.prepare(canvas, table)
            panels.draw_countdown(canvas, _MAIN, self._countdown(), self._is_due_to_race())
        elif room.phase == "playing":
            panels.draw_boards(canvas, _MAIN, self.live, table, name, page)
        elif room.round:
            panels.draw_outcome(canvas, _MAIN, room, name, page)
        else:
            panels.draw_welcome(canvas, _MAIN, room)
        left = _BAR.left + 186
        canvas.caption("Invitation", (left, _BAR.top + 19))
        canvas.text(str(self.invitation), (left, _BAR.top + 44), 17, theme.GOLD, fit=480)
        if not self.trouble and (note := self._note()):
            canvas.text(note, (PAGE.centerx, 772), 16, theme.GOLD, Style.BOLD, "centre", 1220)

    def _bot_buttons(self) -> list[Button]:
        live, is_open = self.live, self.live.room.phase == "lobby"
        levels = zip(BOT_LEVELS, side_by_side(_ADD_BOT, len(BOT_LEVELS), gap=6), strict=True)
        adding = [
            Button(
                area,
                f"+ {level.capitalize()} bot",
                partial(self._do, partial(live.add_bot, level)),
                enabled=is_open,
            )
            for level, area in levels
        ]
        rows = panels.bot_rows(_MEMBERS, live.room, self._page % self._page_count())
        removing = [
            CrossButton(
                FRect(row.left + 238, row.top + 7, 28, 28),
                f"Remove {name}",
                partial(self._do, partial(live.remove_bot, name)),
            )
            for row, name in rows
        ]
        return adding + removing if is_open else adding

    def _note(self) -> str | None:
        if self.live.status == "offline":
            return self.live.trouble or "Reconnecting… Your place in the room is kept."
        return self.live.trouble or last_call_text(self.live)

    def _me(self) -> Member | None:
        name = self.stage.session.name
        return next((member for member in self.live.room.members if member.name == name), None)

    def _is_due_to_race(self) -> bool:
        played, name = self.live.room.round, self.stage.session.name
        return any(p.name == name and p.result is None for p in played.players) if played else False

    def _countdown(self) -> int:
        room = self.live.room
        if room.phase != "countdown" or room.round is None:
            return 0
        return max(0, math.ceil(self.live.seconds_until(room.round.starts_at)))

    def _page_count(self) -> int:
        return panels.page_count(self.live.room)

    def _turn(self, step: int) -> None:
        self._page += step

    def _do(self, command: Callable[[], None]) -> None:
        self.ask(command, lambda _: None)

    def _watch(self, run_id: str) -> None:
        self.stage.push(ReplayScene(self.stage, run_id))

    def _copy(self) -> None:
        self._has_copied = clipboard.copy(str(self.invitation))


def _address_for_others(stage: Stage) -> str | None:
    if stage.session.server != PRIVATE:
        return stage.session.server
    private = stage.private_server
    address = network_address() if private.is_open_to_network else None
    return f"http://{address}:{private.port}" if address else None
