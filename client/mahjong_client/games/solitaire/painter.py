"""Draws the stacked tiles with their shadows, and small pictures of layouts."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

import pygame
from pygame import FRect, Surface

from mahjong_client.games.solitaire.tile_images import BLANK, block, depth_of, shadow
from mahjong_client.games.solitaire.tile_positions import TilePositions
from mahjong_client.render.blits import Blit, placed, rle_encoded
from mahjong_client.render.canvas import Canvas
from mahjong_client.render.theme import BAIZE
from mahjong_engine.solitaire.layout import Layout, Mask


class TileLook(NamedTuple):
    face: str
    is_blocked: bool = False
    shift: tuple[int, int] = (0, 0)
    """In pixels."""


class TileStackPainter:
    """Keeps each tile's blits, since a frame seldom changes more than two."""

    def __init__(self, positions: TilePositions) -> None:
        self._positions = positions
        places = positions.layout.places
        by_height = groupby(positions.back_to_front, key=lambda index: places[index].z)
        self._layers = [list(layer) for _, layer in by_height]
        self._drawn_for: object = None
        self._looks: Sequence[TileLook | None] = ()
        self._shadows: dict[int, Blit] = {}
        self._blocks: dict[int, Blit] = {}
        self._stack: list[Blit] = []

    def draw(self, canvas: Canvas, looks: Sequence[TileLook | None]) -> None:
        if self._drawn_for != (key := (canvas.size, canvas.faces)):
            self._drawn_for, self._looks, self._stack = key, [None] * len(looks), []
        if looks != self._looks:
            self._restack(canvas, looks)
        canvas.blits += self._stack

    def _restack(self, canvas: Canvas, looks: Sequence[TileLook | None]) -> None:
        for index, (old, new) in enumerate(zip(self._looks, looks, strict=True)):
            if new and new != old:
                self._place_tile(canvas, index, new)
        self._looks = looks
        self._stack = [
            blits[index]
            for layer in self._layers
            for blits in (self._shadows, self._blocks)
            for index in layer
            if looks[index]
        ]

    def _place_tile(self, canvas: Canvas, index: int, look: TileLook) -> None:
        width = canvas.pixels(self._positions.width)
        (x, y), depth = canvas.to_pixels(self._positions.faces[index].topleft), depth_of(width)
        image, (across, down) = block(look.face, width, canvas.faces, look.is_blocked), look.shift
        self._shadows[index] = placed(shadow(width), x - 3 * depth, y - 2 * depth)
        self._blocks[index] = placed(rle_encoded(image), x - depth + across, y + down)


def draw_shape(canvas: Canvas, layout: Layout, present: Mask, area: FRect) -> None:
    """The tiles with no faces, the higher the lighter."""
    size = canvas.pixels(area.width), canvas.pixels(area.height)
    canvas.image(_shape(layout, present, size), area.center)


@lru_cache(maxsize=64)
def _shape(layout: Layout, present: Mask, size: tuple[int, int]) -> Surface:
    large = Surface((2 * size[0], 2 * size[1]), pygame.SRCALPHA)
    large.fill((*BAIZE, 0))
    positions = TilePositions(layout, FRect(large.get_rect()).inflate(-4, -4), (large.height // 6,))
    width = max(2, round(positions.width))
    by_layer = [block(BLANK, width, "traditional").copy() for _ in range(layout.layers)]
    for z, blank in enumerate(by_layer):
        shade = (layout.layers - 1 - z) / max(2, layout.layers - 1)
        light = pygame.Color("white").lerp((128, 164, 150), shade)
        blank.fill(light, special_flags=pygame.BLEND_RGB_MULT)
    large.fblits(
        (by_layer[layout.places[index].z], positions.faces[index].move(-depth_of(width), 0))
        for index in positions.back_to_front
        if present >> index & 1
    )
    return pygame.transform.smoothscale(large, size)
