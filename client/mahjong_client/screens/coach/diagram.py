"""A position from a run, small and still, with a move marked."""

from typing import Any

import pygame
from pygame import FRect

from mahjong_client.games.registry import GAME_UIS
from mahjong_client.render import theme
from mahjong_client.render.canvas import PAGE, Canvas, Point
from mahjong_client.render.shapes import rounded_box
from mahjong_client.screens.shared.run_timeline import RunTimeline
from mahjong_client.ui.context import AppContext

_RADIUS = 18
_LONG_AFTER = 60_000
"""A time by which every animation that began at 0 is over."""


class _CroppedCanvas(Canvas):
    """Skips text outside the kept area, since rendering text is slow."""

    def __init__(self, size: tuple[int, int], kept: FRect) -> None:
        super().__init__(size)
        self._kept = kept

    def text(self, text: str, at: Point, *args: Any, **kwargs: Any) -> float:
        return super().text(text, at, *args, **kwargs) if self._kept.collidepoint(at) else 0


class PositionDiagram:
    """The game's `ReplayView` draws it, on a smaller page that is then cropped."""

    def __init__(self, context: AppContext, timeline: RunTimeline) -> None:
        self._timeline = timeline
        self.game_view = GAME_UIS[timeline.run.game].replay_view(
            context, timeline.positions[0].state, 0
        )
        self._image = pygame.Surface((0, 0))
        self._pictured: object = None

    def draw(self, canvas: Canvas, index: int, marked: str, area: FRect) -> None:
        frame = self.game_view.board_area.fit(area)
        if self._pictured != (subject := (index, marked, canvas.scale, canvas.chosen_faces)):
            self._image, self._pictured = self._paint(canvas, index, marked, frame), subject
        canvas.card(frame.inflate(4, 4), theme.WELL, theme.tint(theme.GOLD, 110), _RADIUS + 2)
        canvas.image(self._image, frame.center)

    def _paint(self, canvas: Canvas, index: int, marked: str, frame: FRect) -> pygame.Surface:
        board, step = self.game_view.board_area, self._timeline.steps[index]
        zoom = frame.width / board.width
        size = canvas.pixels(PAGE.width * zoom), canvas.pixels(PAGE.height * zoom)
        small = _CroppedCanvas(size, board)
        small.chosen_faces = canvas.chosen_faces
        position = self._timeline.showing(index, step.clock_ms, _LONG_AFTER)
        self.game_view.show(position.state, _LONG_AFTER)
        self.game_view.draw(small, position, _LONG_AFTER, marked)
        left, top = small.to_pixels(board.topleft)
        size = small.pixels(board.w), small.pixels(board.h)
        picture = pygame.Surface(size, pygame.SRCALPHA)
        picture.fill(theme.BAIZE)
        for blit in small.blits:
            picture.blit(blit.image, blit.area.move(-left, -top), blit.part)
        stencil = rounded_box(*size, canvas.pixels(_RADIUS), (255, 255, 255, 255), theme.CLEAR, 1)
        picture.blit(stencil, special_flags=pygame.BLEND_RGBA_MIN)
        return picture
