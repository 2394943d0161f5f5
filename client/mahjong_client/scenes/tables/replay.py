"""Watching a finished hand again, with every tile face up."""

from functools import partial

import pygame
from pygame import FRect

from mahjong_client.downloads import save_download
from mahjong_client.render import theme
from mahjong_client.render.canvas import PAGE, Canvas
from mahjong_client.render.sound import Cue
from mahjong_client.render.text import Style
from mahjong_client.scenes.replays.scrubber import Scrubber
from mahjong_client.scenes.tables.motion import Motion
from mahjong_client.scenes.tables.painter import faces_of
from mahjong_client.scenes.tables.places import ACTIONS, AID, RACKS, Side
from mahjong_client.scenes.tables.plates import Sitter
from mahjong_client.scenes.tables.reel import Reel
from mahjong_client.scenes.tables.tabletop import FOOT, draw_refusal, draw_tabletop, draw_title
from mahjong_client.ui.controls import Button, side_by_side
from mahjong_client.ui.events import Input, Key, Pointer
from mahjong_client.ui.scene import Scene
from mahjong_client.ui.stage import Stage

# Not where the table has Leave, which a double click would then reach.
_BACK, _BESIDE_BACK = side_by_side(FRect(32, 24, 212, 40), 2, gap=10)


class HandReplayScene(Scene):
    _motion: Motion
    _scrubber: Scrubber
    """Both come with the reel."""

    def __init__(self, stage: Stage, hand_id: str) -> None:
        super().__init__(stage)
        self.reel: Reel | None = None
        self._hand_id = hand_id
        self._notice: str | None = None

    def enter(self) -> None:
        session, self.trouble = self.stage.session, None
        self.ask(lambda: Reel(session.client.hand(self._hand_id), session.name), self._show)

    def update(self, now: int) -> None:
        if self.reel:
            self.reel.advance(now)
            for cue in self._motion.show(self.reel.views[self.reel.place], now):
                if cue is not Cue.TURN and not self._scrubber.is_held:
                    self.stage.sounds.play(cue)
        if self.stage.scenes[-2].needs_the_screen():
            self.back()

    def rest_ms(self, now: int) -> int:
        if self.reel is None:
            return 1_000
        if self._motion.is_moving(now):
            return 0
        return (self.reel.due_at or now) - now if self.reel.is_playing else 1_000

    def controls(self) -> list[Button]:
        back = Button(_BACK, "← Back", self.back)
        if (reel := self.reel) is None:
            return [Button(_BESIDE_BACK, "Try again", self.enter), back] if self.trouble else [back]
        start, earlier, play, later, end = side_by_side(ACTIONS, 5, gap=8)
        label = "Pause" if reel.is_playing else "Again" if reel.is_at_end else "Play"
        return [
            Button(start, "Start", partial(reel.seek, 0)),
            Button(earlier, "← Step", partial(reel.step, -1)),
            Button(play, label, reel.toggle, "primary"),
            Button(later, "Step →", partial(reel.step, 1)),
            Button(end, "End", partial(reel.seek, 1)),
            Button(_BESIDE_BACK, "Save", partial(self._save, reel), enabled=not self.is_busy),
            back,
        ]

    def handle(self, event: Input, now: int) -> None:
        if self.reel is None:
            super().handle(event, now)
            return
        if isinstance(event, Key) or (isinstance(event, Pointer) and event.action == "press"):
            self._notice = self.trouble = None
        match event:
            case Key(pygame.K_LEFT | pygame.K_RIGHT as code):
                self.reel.step(1 if code == pygame.K_RIGHT else -1)
            case Key(pygame.K_HOME | pygame.K_END as code):
                self.reel.seek(code == pygame.K_END)
            case _ if not self._scrubber.handle(event):
                super().handle(event, now)

    def paint(self, canvas: Canvas, now: int) -> None:
        if (reel := self.reel) is None:
            canvas.tile(None, (PAGE.centerx, 320), 72, angle=-6)
            if not self.trouble:
                canvas.text("Fetching the hand…", PAGE.center, 20, theme.MUTED, align="centre")
            return
        motion, sitters = self._motion, [Sitter(each.name, each.bot) for each in reel.hand.players]
        has_ended = motion.view["result"] and not motion.calls
        with canvas.game_faces(faces_of(motion.view["options"])):
            draw_tabletop(canvas, motion, sitters, "hand" if has_ended else "discards", now)
        draw_title(canvas, motion.view, "Replay", RACKS[Side.RIGHT].left + 2)
        place = f"Step {reel.place} of {len(reel.views) - 1}"
        canvas.text(place, (AID.right - 4, AID.centery), 16, theme.MUTED, Style.FIGURES, "right")
        if self._notice:
            canvas.text(self._notice, FOOT, 15, theme.JADE, align="centre", fit=1220)
        elif not self.trouble:
            self._scrubber.draw(canvas, self.stage.pointer)

    def draw_trouble(self, canvas: Canvas, trouble: str) -> None:
        if self.reel:
            draw_refusal(canvas, trouble)
        else:
            canvas.paragraph(trouble, PAGE.center, 760, 20, theme.CORAL, "centre")

    def _show(self, reel: Reel) -> None:
        self.reel, self._scrubber = reel, Scrubber(reel)
        self._motion = Motion(reel.views[0], self.stage.preferences.current.reduced_motion)

    def _save(self, reel: Reel) -> None:
        save = partial(save_download, reel.hand.file_name, reel.hand.as_file())
        self.ask(save, partial(setattr, self, "_notice"))
