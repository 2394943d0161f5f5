"""Draws a replay's board and seek bar, in step with its playback."""

from mahjong_art.formatting import clock_text
from mahjong_client.games.registry import GAME_UIS
from mahjong_client.render import theme
from mahjong_client.render.canvas import Canvas
from mahjong_client.render.text import Style
from mahjong_client.screens.replays.playback import RunPlayback
from mahjong_client.ui.context import AppContext
from mahjong_client.ui.seek_bar import TRACK, SeekBar

_MOST_ACTED_AT_ONCE = 4


class ReplayDisplay:
    def __init__(self, context: AppContext, playback: RunPlayback, now: int) -> None:
        timeline = playback.timeline
        self.playback = playback
        self.seek_bar = SeekBar(playback)
        self.game_view = GAME_UIS[timeline.run.game].replay_view(
            context, timeline.positions[0].state, now
        )
        self._context = context
        self._moves_shown = 0
        self._advanced_at = now

    def advance(self, now: int) -> None:
        if not self.seek_bar.is_held:
            self.playback.advance(now - self._advanced_at)
        self._advanced_at = now
        made, (_, steps, positions) = self.playback.moves_made, self.playback.timeline
        if made - self._moves_shown <= _MOST_ACTED_AT_ONCE and not self.seek_bar.is_held:
            for index in range(self._moves_shown, made):
                self.game_view.animate_move(steps[index].move, positions[index + 1].state, now)
        self._moves_shown = made
        self.game_view.show(positions[made].state, now)

    def ms_until_redraw(self, now: int) -> int:
        return 0 if self.game_view.is_moving(now) else 30 if self.playback.is_playing else 1_000

    def draw(self, canvas: Canvas, now: int) -> None:
        playback, timeline, steps = (
            self.playback,
            self.playback.timeline,
            self.playback.timeline.steps,
        )
        made, clock_ms = self._moves_shown, playback.clock_ms
        coming = None if playback.is_playing or made == len(steps) else steps[made].move
        self.game_view.draw(canvas, timeline.showing(made, clock_ms, now), now, coming)
        self.seek_bar.draw(canvas, self._context.pointer)
        length = clock_text(max(timeline.run.times_ms, default=0), decimals=0)
        times, y = f"{clock_text(clock_ms, decimals=0)} / {length}", TRACK.centery
        canvas.text(times, (TRACK.left - 36, y), 16, theme.MUTED, Style.FIGURES, "right")
        shown, last = timeline.positions[made], timeline.positions[-1]
        place = f"Move {shown.moves_played:,} of {last.moves_played:,}"
        canvas.text(place, (TRACK.right + 36, y), 16, theme.MUTED, Style.FIGURES)
