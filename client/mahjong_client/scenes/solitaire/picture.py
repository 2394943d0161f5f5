"""The stacked tiles, with their shadows."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

import pygame
from pygame import FRect, Surface

from mahjong_client.render.canvas import Canvas
from mahjong_client.render.strokes import Stroke, encoded, placed
from mahjong_client.render.theme import BAIZE
from mahjong_client.scenes.solitaire.blocks import BLANK, block, depth_of, shadow
from mahjong_client.scenes.solitaire.placement import Placement
from mahjong_engine.solitaire.layout import Layout, Mask


class Look(NamedTuple):
    face: str
    is_blocked: bool = False
    shift: tuple[int, int] = (0, 0)
    """In pixels."""


class Picture:
    """It keeps each tile's strokes, since a frame seldom changes more than two."""

    def __init__(self, placement: Placement) -> None:
        self._placement = placement
        places = placement.layout.places
        by_height = groupby(placement.back_to_front, key=lambda index: places[index].z)
        self._layers = [list(layer) for _, layer in by_height]
        self._drawn_for: object = None
        self._looks: Sequence[Look | None] = ()
        self._shadows: dict[int, Stroke] = {}
        self._blocks: dict[int, Stroke] = {}
        self._stack: list[Stroke] = []

    def draw(self, canvas: Canvas, looks: Sequence[Look | None]) -> None:
        if self._drawn_for != (key := (canvas.size, canvas.faces)):
            self._drawn_for, self._looks, self._stack = key, [None] * len(looks), []
        if looks != self._looks:
            self._restack(canvas, looks)
        canvas.strokes += self._stack

    def _restack(self, canvas: Canvas, looks: Sequence[Look | None]) -> None:
        for index, (old, new) in enumerate(zip(self._looks, looks, strict=True)):
            if new and new != old:
                self._lay(canvas, index, new)
        self._looks = looks
        self._stack = [
            strokes[index]
            for layer in self._layers
            for strokes in (self._shadows, self._blocks)
            for index in layer
            if looks[index]
        ]

    def _lay(self, canvas: Canvas, index: int, look: Look) -> None:
        width = canvas.pixels(self._placement.width)
        (x, y), depth = canvas.to_pixels(self._placement.faces[index].topleft), depth_of(width)
        image, (across, down) = block(look.face, width, canvas.faces, look.is_blocked), look.shift
        self._shadows[index] = placed(shadow(width), x - 3 * depth, y - 2 * depth)
        self._blocks[index] = placed(encoded(image), x - depth + across, y + down)


def draw_shape(canvas: Canvas, layout: Layout, present: Mask, area: FRect) -> None:
    """The tiles with no faces, the higher the lighter."""
    size = canvas.pixels(area.width), canvas.pixels(area.height)
    canvas.image(_shape(layout, present, size), area.center)


@lru_cache(maxsize=64)
def _shape(layout: Layout, present: Mask, size: tuple[int, int]) -> Surface:
    large = Surface((2 * size[0], 2 * size[1]), pygame.SRCALPHA)
    large.fill((*BAIZE, 0))
    placement = Placement(layout, FRect(large.get_rect()).inflate(-4, -4), (large.height // 6,))
    width = max(2, round(placement.width))
    by_layer = [block(BLANK, width, "traditional").copy() for _ in range(layout.layers)]
    for z, blank in enumerate(by_layer):
        shade = (layout.layers - 1 - z) / max(2, layout.layers - 1)
        light = pygame.Color("white").lerp((128, 164, 150), shade)
        blank.fill(light, special_flags=pygame.BLEND_RGB_MULT)
    large.fblits(
        (by_layer[layout.places[index].z], placement.faces[index].move(-depth_of(width), 0))
        for index in placement.back_to_front
        if present >> index & 1
    )
    return pygame.transform.smoothscale(large, size)
