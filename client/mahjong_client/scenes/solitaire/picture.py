"""The stacked tiles as one image. Only the parts that change are drawn again."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

import pygame
from pygame import FRect, Rect, Surface

from mahjong_client.render.canvas import Canvas
from mahjong_client.scenes.solitaire.blocks import BLANK, block, depth_of, shadow
from mahjong_client.scenes.solitaire.placement import Placement
from mahjong_engine.solitaire.layout import Layout, Mask

BAIZE = (7, 36, 30)

_MOST_PATCHES = 8


class Look(NamedTuple):
    face: str
    is_blocked: bool = False
    shift: tuple[int, int] = (0, 0)
    """In pixels, and at most a tile's depth."""


class Picture:
    def __init__(self, placement: Placement, area: FRect) -> None:
        self._placement = placement
        self._area = area
        self._drawn_for: object = None
        self._looks: Sequence[Look | None] = ()
        self._image = Surface((0, 0))
        self._reaches: list[Rect] = []
        """For each tile, all that it and its shadow can touch."""

    def draw(self, canvas: Canvas, looks: Sequence[Look | None]) -> None:
        if self._drawn_for != (key := (canvas.surface.size, canvas.faces)):
            self._drawn_for = key
            self._begin(canvas)
            patches = [self._image.get_rect()]
        else:
            changes = zip(self._reaches, self._looks, looks, strict=True)
            patches = [reach for reach, old, new in changes if old != new]
        self._looks = looks
        for patch in patches if len(patches) <= _MOST_PATCHES else [patches[0].unionall(patches)]:
            self._repaint(canvas, patch)
        canvas.surface.blit(self._image, canvas.to_pixels(self._area.topleft))

    def _begin(self, canvas: Canvas) -> None:
        area, width = self._area, canvas.pixels(self._placement.width)
        self._image = Surface((canvas.pixels(area.width), canvas.pixels(area.height)))
        (left, top), depth = canvas.to_pixels(area.topleft), depth_of(width)
        self._reaches = [
            Rect(canvas.to_pixels(face.topleft), shadow(width).size).move(
                -left - 3 * depth, -top - 2 * depth
            )
            for face in self._placement.faces
        ]

    def _repaint(self, canvas: Canvas, patch: Rect) -> None:
        image, places, reaches = self._image, self._placement.layout.places, self._reaches
        width = canvas.pixels(self._placement.width)
        inset, touched = 2 * depth_of(width), set(patch.collidelistall(reaches))
        image.set_clip(patch)
        image.fill(BAIZE)
        tiles = [
            (places[index].z, reaches[index], look)
            for index in self._placement.back_to_front
            if index in touched and (look := self._looks[index])
        ]
        for _, in_layer in groupby(tiles, key=lambda tile: tile[0]):
            layer = list(in_layer)
            image.fblits([(shadow(width), reach) for _, reach, _ in layer])
            image.fblits(
                (block(face, width, canvas.faces, is_blocked), reach.move(inset + x, inset + y))
                for _, reach, (face, is_blocked, (x, y)) in layer
            )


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
