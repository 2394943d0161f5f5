"""Playing at a table, or watching it."""

from typing import TYPE_CHECKING

import pygame
from pygame import FRect

from mahjong_client.render import theme
from mahjong_client.render.canvas import PAGE, Canvas
from mahjong_client.scenes.confirm import ConfirmScene
from mahjong_client.scenes.tables.aid import WaitsAid
from mahjong_client.scenes.tables.centre import draw_timer
from mahjong_client.scenes.tables.cut_off import TableCutOffScene
from mahjong_client.scenes.tables.foot import note_for, seat_buttons
from mahjong_client.scenes.tables.interval import Interval
from mahjong_client.scenes.tables.painter import faces_of
from mahjong_client.scenes.tables.sitting import Sitting
from mahjong_client.scenes.tables.tabletop import FOOT, draw_refusal, draw_tabletop, draw_title
from mahjong_client.ui.controls import Button, Switch, side_by_side
from mahjong_client.ui.errands import wake_window
from mahjong_client.ui.events import Input, Key
from mahjong_client.ui.scene import Scene
from mahjong_client.ui.stage import Stage

if TYPE_CHECKING:
    from mahjong_client.scenes.tables.lobby import LobbyScene

_RULES, _LEAVE = side_by_side(FRect(1036, 24, 212, 40), 2, gap=10)
_WAITS = FRect(1192, 80, 56, 32)


class TableScene(Scene):
    _interval: Interval
    """It comes with the sitting, and again with each hand."""

    def __init__(self, stage: Stage, lobby: "LobbyScene") -> None:
        super().__init__(stage)
        self.live = lobby.live.table(on_change=wake_window)
        self.sitting: Sitting | None = None
        self._lobby = lobby
        self._aid = WaitsAid()

    def leave(self) -> None:
        self.live.close()

    def update(self, now: int) -> None:
        if self.sitting is None and self.live.table:
            self.sitting = Sitting(self.stage, self.live, self.live.table)
            self._begin_hand(self.sitting)
        if self.sitting:
            self.sitting.catch_up(now)
            if self.sitting.table.hand != self._interval.hand:
                self._begin_hand(self.sitting)
        if self.live.status in ("replaced", "refused"):
            self._lobby.keeps_place = True
            self.stage.push(TableCutOffScene(self.stage, self.live, self._reconnect))

    def needs_the_screen(self) -> bool:
        table = self.live.table
        return bool(table and self.sitting and table.hand != self._interval.hand)

    def rest_ms(self, now: int) -> int:
        if self.sitting is None:
            return 1_000
        if self.sitting.motion.is_moving(now):
            return 0
        return (self.sitting.timer_ms() or 0) % 1_000 or 1_000

    def controls(self) -> list[Button]:
        buttons = [
            Button(_RULES, "Rules", self._lobby.show_rules),
            Button(_LEAVE, "Leave", self.back),
        ]
        if (sitting := self.sitting) is None:
            return buttons
        is_seated = sitting.table.seat is not None
        if is_seated and not sitting.table.is_over:
            is_on = self.stage.preferences.current.shows_waits
            buttons.append(Switch(_WAITS, "Show waits", self._flip_waits, is_on=is_on))
        if self._interval.has_begun:
            return [*self._interval.buttons(), *seat_buttons(sitting), *buttons]
        claims = sitting.chooser.buttons() if is_seated else []
        return [*claims, *seat_buttons(sitting), *buttons]

    def handle(self, event: Input, now: int) -> None:
        if isinstance(event, Key) and event.code in (pygame.K_RETURN, pygame.K_SPACE):
            is_for_a_button = any(c.enabled and c.area == self.focus for c in self.controls())
            is_over = self.sitting is not None and self._interval.has_begun
            # Space passes so often that it must never skip the score as well.
            if is_for_a_button or (is_over and event.code == pygame.K_RETURN):
                super().handle(event, now)
                self.focus = self.focus if is_over else None
                return
        if self.sitting and self.sitting.chooser.handle(event):
            self.focus = self.trouble = None
        else:
            super().handle(event, now)

    def back(self) -> None:
        stage, table = self.stage, self.live.table
        if table is None or table.seat is None or table.is_over:
            self._leave_room()
            return
        detail = (
            "A bot will take your seat for the rest of the game. If that leaves only bots, it ends."
        )
        leave = self._leave_room
        stage.push(ConfirmScene(stage, "Leave the table?", detail, "Keep playing", "Leave", leave))

    def paint(self, canvas: Canvas, now: int) -> None:
        if (sitting := self.sitting) is None:
            canvas.tile(None, (PAGE.centerx, 320), 72, angle=-6)
            note = "Reconnecting…" if self.live.status == "offline" else "Dealing…"
            canvas.text(self.live.trouble or note, PAGE.center, 20, theme.MUTED, align="centre")
            return
        if self is not self.stage.scene:  # Play goes on under the rules, or a question.
            sitting.catch_up(now)
        view, picked = sitting.table.view, sitting.chooser.picked
        middle, lifted = self._interval.middle, None if sitting.chooser.choice else picked
        draw_title(canvas, view, f"Room {self._lobby.live.room.code}")
        draw_tabletop(canvas, sitting.motion, sitting.sitters, middle, now, lifted)
        if "you" in view and not sitting.table.is_over:
            canvas.text("Show waits", (_RULES.left + 4, _WAITS.centery), 17)
            if self.stage.preferences.current.shows_waits and not self._interval.has_begun:
                self._aid.draw(canvas, view, picked and picked[2])
        if (left := sitting.timer_ms()) is not None and view["timer_ms"] and middle == "discards":
            draw_timer(canvas, left, view["timer_ms"])
        if not self.trouble and not any(seat_buttons(sitting)):
            note, colour = note_for(sitting)
            if note == sitting.refusal:
                draw_refusal(canvas, note)
            else:
                canvas.text(note, FOOT, 15, colour, align="centre", fit=1220)

    def draw(self, canvas: Canvas, now: int) -> None:
        with canvas.game_faces(faces_of(self._lobby.live.room.options)):
            super().draw(canvas, now)

    def draw_trouble(self, canvas: Canvas, trouble: str) -> None:
        draw_refusal(canvas, trouble)

    def _begin_hand(self, sitting: Sitting) -> None:
        self._interval, self.focus = Interval(self.stage, sitting, self._play_again), None
        self._lobby.games_shown = sitting.table.round

    def _play_again(self) -> None:
        self.stage.pop()
        self._lobby.request(self._lobby.live.ready)()

    def _leave_room(self) -> None:
        self.stage.pop()
        self.stage.pop()

    def _reconnect(self) -> None:
        self._lobby.keeps_place = False
        self.stage.replace(TableScene(self.stage, self._lobby))

    def _flip_waits(self) -> None:
        wanted = not self.stage.preferences.current.shows_waits
        with self.stage.preferences.edit() as stored:
            stored.shows_waits = wanted
