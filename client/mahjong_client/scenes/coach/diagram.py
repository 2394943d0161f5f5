"""A position from a run, small and still, with its next move marked."""

from typing import Any

import pygame
from pygame import FRect

from mahjong_client.render import theme
from mahjong_client.render.canvas import PAGE, Canvas, Point
from mahjong_client.render.shapes import rounded_box
from mahjong_client.scenes.games import SCREENS
from mahjong_client.scenes.replays.story import Story
from mahjong_client.ui.stage import Stage

_RADIUS = 18
_LONG_AFTER = 60_000
"""When every animation of a table that was laid at time 0 is over."""


class _Cropped(Canvas):
    """Setting type is slow, so it sets none that would be cropped away."""

    def __init__(self, size: tuple[int, int], kept: FRect) -> None:
        super().__init__(size)
        self._kept = kept

    def text(self, text: str, at: Point, *args: Any, **kwargs: Any) -> float:
        return super().text(text, at, *args, **kwargs) if self._kept.collidepoint(at) else 0


class Diagram:
    """The game's own replay table draws it, on a smaller page that is then cropped."""

    def __init__(self, stage: Stage, story: Story) -> None:
        self._story = story
        self.table = SCREENS[story.run.game].replay_table(stage, story.positions[0].state, 0)
        self._picture = pygame.Surface((0, 0))
        self._pictured: object = None

    def draw(self, canvas: Canvas, index: int, area: FRect) -> None:
        frame = self.table.board_area.fit(area)
        if self._pictured != (subject := (index, canvas.scale, canvas.chosen_faces)):
            self._picture, self._pictured = self._paint(canvas, index, frame), subject
        canvas.card(frame.inflate(4, 4), theme.WELL, theme.tint(theme.GOLD, 110), _RADIUS + 2)
        canvas.image(self._picture, frame.center)

    def _paint(self, canvas: Canvas, index: int, frame: FRect) -> pygame.Surface:
        board, step = self.table.board_area, self._story.steps[index]
        zoom = frame.width / board.width
        size = canvas.pixels(PAGE.width * zoom), canvas.pixels(PAGE.height * zoom)
        small = _Cropped(size, board)
        small.chosen_faces = canvas.chosen_faces
        position = self._story.showing(index, step.clock_ms, _LONG_AFTER)
        self.table.show(position.state, _LONG_AFTER)
        self.table.draw(small, position, _LONG_AFTER, step.move)
        left, top = small.to_pixels(board.topleft)
        size = small.pixels(board.w), small.pixels(board.h)
        picture = pygame.Surface(size, pygame.SRCALPHA)
        picture.fill(theme.BAIZE)
        for stroke in small.strokes:
            picture.blit(stroke.image, stroke.area.move(-left, -top), stroke.part)
        stencil = rounded_box(*size, canvas.pixels(_RADIUS), (255, 255, 255, 255), theme.CLEAR, 1)
        picture.blit(stencil, special_flags=pygame.BLEND_RGBA_MIN)
        return picture
