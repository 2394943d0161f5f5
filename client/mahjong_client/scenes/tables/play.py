"""Playing at a table, or watching it."""

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

import pygame
from pygame import FRect

from mahjong_client.render import theme
from mahjong_client.render.canvas import PAGE, Canvas
from mahjong_client.scenes.confirm import ConfirmScene
from mahjong_client.scenes.tables.aid import WaitsAid
from mahjong_client.scenes.tables.centre import draw_timer
from mahjong_client.scenes.tables.cut_off import TableCutOffScene
from mahjong_client.scenes.tables.notes import note_for
from mahjong_client.scenes.tables.painter import faces_of
from mahjong_client.scenes.tables.places import ACTIONS
from mahjong_client.scenes.tables.replay import HandReplayScene
from mahjong_client.scenes.tables.sitting import Sitting
from mahjong_client.scenes.tables.tabletop import CORNER_BUTTONS, FOOT, Middle, draw_tabletop
from mahjong_client.ui.controls import Button, Switch, side_by_side
from mahjong_client.ui.errands import wake_window
from mahjong_client.ui.events import Input, Key
from mahjong_client.ui.scene import Scene
from mahjong_client.ui.stage import Stage

if TYPE_CHECKING:
    from mahjong_client.scenes.tables.lobby import LobbyScene

_WAITS = FRect(1192, 80, 56, 32)
_ENDING_BUTTONS = side_by_side(ACTIONS, 3, gap=8)


class TableScene(Scene):
    def __init__(self, stage: Stage, lobby: "LobbyScene") -> None:
        super().__init__(stage)
        self.live = lobby.live.table(on_change=wake_window)
        self.sitting: Sitting | None = None
        self._lobby = lobby
        self._aid = WaitsAid()
        self._hand: str | None = None
        self._ending: Middle = "hand"

    def leave(self) -> None:
        self.live.close()

    def update(self, now: int) -> None:
        if self.sitting is None and self.live.table:
            self.sitting = Sitting(self.stage, self.live, self.live.table)
        if self.sitting:
            self.sitting.catch_up(now)
            if self.sitting.table.hand != self._hand:
                self._hand, self._ending, self.focus = self.sitting.table.hand, "hand", None
                self._lobby.games_shown = self.sitting.table.round
        if self.live.status in ("replaced", "refused"):
            self._lobby.keeps_place = True
            self.stage.push(TableCutOffScene(self.stage, self.live, self._reconnect))

    def needs_the_screen(self) -> bool:
        return self.live.table is not None and self.live.table.hand != self._hand

    def rest_ms(self, now: int) -> int:
        if self.sitting is None:
            return 1_000
        if self.sitting.motion.is_moving(now):
            return 0
        return (self.sitting.timer_ms() or 0) % 1_000 or 1_000

    def controls(self) -> list[Button]:
        rules, leave = CORNER_BUTTONS
        buttons = [
            Button(rules, "Rules", self._lobby.show_rules),
            Button(leave, "Leave", self.back),
        ]
        if (sitting := self.sitting) is None:
            return buttons
        table, is_seated = sitting.table, sitting.table.seat is not None
        if is_seated:
            is_on = self.stage.preferences.current.shows_waits
            buttons.append(Switch(_WAITS, "Show waits", self._flip_waits, is_on=is_on))
        if self._has_ended(sitting):
            return [*self._ending_buttons(sitting), *_seat_buttons(sitting), *buttons]
        claims = sitting.chooser.buttons() if is_seated and not table.is_over else []
        return [*claims, *_seat_buttons(sitting), *buttons]

    def handle(self, event: Input, now: int) -> None:
        if isinstance(event, Key) and event.code in (pygame.K_RETURN, pygame.K_SPACE):
            is_for_a_button = any(c.enabled and c.area == self.focus for c in self.controls())
            is_over = self.sitting is not None and self._has_ended(self.sitting)
            # Space passes so often that it must never skip the score as well.
            if is_for_a_button or (is_over and event.code == pygame.K_RETURN):
                super().handle(event, now)
                self.focus = None if not is_over else self.focus
                return
        if self.sitting and self.sitting.chooser.handle(event):
            self.focus = None
        else:
            super().handle(event, now)

    def back(self) -> None:
        stage, table = self.stage, self.live.table
        if table is None or table.seat is None or table.is_over:
            self._leave_room()
            return
        detail = "A bot will take your seat. If only bots are left, the game ends."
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
        middle, room = self._middle(sitting), f"Room {self._lobby.live.room.code}"
        draw_tabletop(canvas, sitting.motion, sitting.sitters, middle, room, now, picked)
        if "you" in view:
            canvas.text("Show waits", (CORNER_BUTTONS[0].left + 4, _WAITS.centery), 17)
            if self.stage.preferences.current.shows_waits and not self._has_ended(sitting):
                self._aid.draw(canvas, view, picked and picked[2])
        if (left := sitting.timer_ms()) is not None and view["timer_ms"] and middle == "discards":
            draw_timer(canvas, left, view["timer_ms"])
        if not self.trouble and not any(_seat_buttons(sitting)):
            note, colour = note_for(sitting)
            canvas.text(note, FOOT, 15, colour, align="centre", fit=1220)

    def draw(self, canvas: Canvas, now: int) -> None:
        with canvas.game_faces(faces_of(self._lobby.live.room.options)):
            super().draw(canvas, now)

    def draw_trouble(self, canvas: Canvas, trouble: str) -> None:
        canvas.text(trouble, FOOT, 15, theme.CORAL, align="centre", fit=1220)

    def _has_ended(self, sitting: Sitting) -> bool:
        """The last call is left to be seen first."""
        table = sitting.table
        return bool(table.view["result"] or table.is_over) and not sitting.motion.calls

    def _middle(self, sitting: Sitting) -> Middle:
        if sitting.table.is_abandoned:
            return "abandoned"
        return self._ending if self._has_ended(sitting) else "discards"

    def _ending_buttons(self, sitting: Sitting) -> Iterator[Button]:
        table, result, (first, second, last) = (
            sitting.table,
            sitting.table.view["result"],
            _ENDING_BUTTONS,
        )
        if self._ending == "game" or table.is_abandoned or result is None:
            if table.seat is not None:
                yield Button(last, "Play again", self._play_again, "primary", table.is_over)
            yield Button(second, "To the lobby", self.stage.pop, enabled=table.is_over)
            if not table.is_abandoned:
                yield Button(first, "Last hand", partial(self._show, "hand"))
            return
        if result["ends_game"]:
            yield Button(last, "Final scores", partial(self._show, "game"), "primary")
        elif table.seat is not None:
            is_ready = table.sitters[table.seat].ready
            ready = partial(self.live.ready, table)
            yield Button(
                last, "Waiting…" if is_ready else "Next hand", ready, "primary", not is_ready
            )
        if self._ending == "hand":
            yield Button(first, "See discards", partial(self._show, "discards"))
        else:
            yield Button(first, "See the score", partial(self._show, "hand"))
        yield Button(
            second, "Replay", lambda: self.stage.push(HandReplayScene(self.stage, table.hand))
        )

    def _show(self, ending: Middle) -> None:
        self._ending = ending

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


def _seat_buttons(sitting: Sitting) -> Iterator[Button]:
    """They take the place of the line under the table."""
    live, table = sitting.live, sitting.table
    offers = [
        (f"Let a bot play for {table.sitters[seat].name}", partial(live.hand_over, seat))
        for seat in table.can_hand_over
    ]
    if table.seat is not None and table.sitters[table.seat].stand_in:
        offers = [("A bot is playing for you. Take the seat back", partial(live.take_back))]
    if offers and live.status == "online" and not table.is_over:
        strip = FRect(0, 768, 380 * len(offers), 28)
        strip.centerx = PAGE.centerx
        for area, (label, action) in zip(side_by_side(strip, len(offers)), offers, strict=True):
            yield Button(area, label, action, "chosen")
