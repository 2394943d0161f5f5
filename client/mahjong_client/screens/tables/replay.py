"""Watching a finished hand again, with every tile face up."""

from functools import partial

import pygame
from pygame import FRect

from mahjong_client.games.table.animation import TableAnimation
from mahjong_client.games.table.areas import ACTIONS, RACKS, WAITS_AREA, TableSide
from mahjong_client.games.table.nameplates import SeatedPlayer
from mahjong_client.games.table.painter import faces_of
from mahjong_client.games.table.playback import HandPlayback
from mahjong_client.games.table.tabletop import FOOT, draw_refusal, draw_tabletop, draw_title
from mahjong_client.local.downloads import save_download
from mahjong_client.render import theme
from mahjong_client.render.canvas import PAGE, Canvas
from mahjong_client.render.sound import Cue
from mahjong_client.render.text import Style
from mahjong_client.ui.context import AppContext
from mahjong_client.ui.controls import Button, side_by_side
from mahjong_client.ui.events import Input, KeyPress, PointerEvent
from mahjong_client.ui.screen import Screen
from mahjong_client.ui.seek_bar import SeekBar

# Not where the table has Leave, which a double click would then reach.
_BACK, _BESIDE_BACK = side_by_side(FRect(32, 24, 212, 40), 2, gap=10)


class HandReplayScreen(Screen):
    _animation: TableAnimation
    _seek_bar: SeekBar
    """Both are set once the hand has been fetched."""

    def __init__(self, context: AppContext, hand_id: str) -> None:
        super().__init__(context)
        self.playback: HandPlayback | None = None
        self._hand_id = hand_id
        self._notice: str | None = None

    def enter(self) -> None:
        session, self.error_text = self.context.session, None
        self.run_task(
            lambda: HandPlayback(session.client.hand(self._hand_id), session.name), self._show
        )

    def update(self, now: int) -> None:
        if self.playback:
            self.playback.advance(now)
            for cue in self._animation.show(self.playback.views[self.playback.place], now):
                if cue is not Cue.TURN and not self._seek_bar.is_held:
                    self.context.sounds.play(cue)
        if self.stack.below_top.dismisses_dialogs():
            self.back()

    def ms_until_redraw(self, now: int) -> int:
        if self.playback is None:
            return 1_000
        if self._animation.is_moving(now):
            return 0
        return (self.playback.due_at or now) - now if self.playback.is_playing else 1_000

    def controls(self) -> list[Button]:
        back = Button(_BACK, "← Back", self.back)
        if (playback := self.playback) is None:
            return (
                [Button(_BESIDE_BACK, "Try again", self.enter), back] if self.error_text else [back]
            )
        start, earlier, play, later, end = side_by_side(ACTIONS, 5, gap=8)
        label = "Pause" if playback.is_playing else "Again" if playback.is_at_end else "Play"
        return [
            Button(start, "Start", partial(playback.seek, 0)),
            Button(earlier, "← Step", partial(playback.step, -1)),
            Button(play, label, playback.toggle, "primary"),
            Button(later, "Step →", partial(playback.step, 1)),
            Button(end, "End", partial(playback.seek, 1)),
            Button(_BESIDE_BACK, "Save", partial(self._save, playback), enabled=not self.is_busy),
            back,
        ]

    def handle(self, event: Input, now: int) -> None:
        if self.playback is None:
            super().handle(event, now)
            return
        if isinstance(event, KeyPress) or (
            isinstance(event, PointerEvent) and event.action == "press"
        ):
            self._notice = self.error_text = None
        match event:
            case KeyPress(pygame.K_LEFT | pygame.K_RIGHT as code):
                self.playback.step(1 if code == pygame.K_RIGHT else -1)
            case KeyPress(pygame.K_HOME | pygame.K_END as code):
                self.playback.seek(code == pygame.K_END)
            case _ if not self._seek_bar.handle(event):
                super().handle(event, now)

    def paint(self, canvas: Canvas, now: int) -> None:
        if (playback := self.playback) is None:
            canvas.tile(None, (PAGE.centerx, 320), 72, angle=-6)
            if not self.error_text:
                canvas.text("Fetching the hand…", PAGE.center, 20, theme.MUTED, align="centre")
            return
        animation, sitters = (
            self._animation,
            [SeatedPlayer(each.name, each.bot) for each in playback.hand.players],
        )
        has_ended = animation.view["result"] and not animation.calls
        with canvas.game_faces(faces_of(animation.view["options"])):
            draw_tabletop(canvas, animation, sitters, "hand" if has_ended else "discards", now)
        draw_title(canvas, animation.view, "Replay", RACKS[TableSide.RIGHT].left + 2)
        place = f"Step {playback.place} of {len(playback.views) - 1}"
        canvas.text(
            place,
            (WAITS_AREA.right - 4, WAITS_AREA.centery),
            16,
            theme.MUTED,
            Style.FIGURES,
            "right",
        )
        if self._notice:
            canvas.text(self._notice, FOOT, 15, theme.JADE, align="centre", fit=1220)
        elif not self.error_text:
            self._seek_bar.draw(canvas, self.context.pointer)

    def draw_error(self, canvas: Canvas, error_text: str) -> None:
        if self.playback:
            draw_refusal(canvas, error_text)
        else:
            canvas.paragraph(error_text, PAGE.center, 760, 20, theme.CORAL, "centre")

    def _show(self, playback: HandPlayback) -> None:
        self.playback, self._seek_bar = playback, SeekBar(playback)
        self._animation = TableAnimation(
            playback.views[0], self.context.preferences.current.reduced_motion
        )

    def _save(self, playback: HandPlayback) -> None:
        save = partial(save_download, playback.hand.file_name, playback.hand.as_file())
        self.run_task(save, partial(setattr, self, "_notice"))
