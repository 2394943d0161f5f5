"""A game's table, kept in step with a playback."""

from mahjong_art.figures import clock_text
from mahjong_client.render import theme
from mahjong_client.render.canvas import Canvas
from mahjong_client.render.text import Style
from mahjong_client.scenes.games import SCREENS
from mahjong_client.scenes.replays.playback import Playback
from mahjong_client.scenes.replays.scrubber import TRACK, Scrubber
from mahjong_client.ui.stage import Stage

_MOST_ACTED_AT_ONCE = 4


class Viewer:
    def __init__(self, stage: Stage, playback: Playback, now: int) -> None:
        story = playback.story
        self.playback = playback
        self.scrubber = Scrubber(playback)
        self.table = SCREENS[story.run.game].replay_table(stage, story.positions[0].state, now)
        self._stage = stage
        self._moves_shown = 0
        self._advanced_at = now

    def advance(self, now: int) -> None:
        if not self.scrubber.is_held:
            self.playback.advance(now - self._advanced_at)
        self._advanced_at = now
        made, (_, steps, positions) = self.playback.moves_made, self.playback.story
        if made - self._moves_shown <= _MOST_ACTED_AT_ONCE and not self.scrubber.is_held:
            for index in range(self._moves_shown, made):
                self.table.act_out(steps[index].move, positions[index + 1].state, now)
        self._moves_shown = made
        self.table.show(positions[made].state, now)

    def rest_ms(self, now: int) -> int:
        return 0 if self.table.is_moving(now) else 30 if self.playback.is_playing else 1_000

    def draw(self, canvas: Canvas, now: int) -> None:
        playback, story, steps = self.playback, self.playback.story, self.playback.story.steps
        made, clock_ms = self._moves_shown, playback.clock_ms
        coming = None if playback.is_playing or made == len(steps) else steps[made].move
        self.table.draw(canvas, story.showing(made, clock_ms, now), now, coming)
        self.scrubber.draw(canvas, self._stage.pointer)
        length = clock_text(max(story.run.times_ms, default=0), decimals=0)
        times, y = f"{clock_text(clock_ms, decimals=0)} / {length}", TRACK.centery
        canvas.text(times, (TRACK.left - 36, y), 16, theme.MUTED, Style.FIGURES, "right")
        place = f"Move {made:,} of {len(steps):,}"
        canvas.text(place, (TRACK.right + 36, y), 16, theme.MUTED, Style.FIGURES)
