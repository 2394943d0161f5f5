"""Tiles and emblems as surfaces. They are cached and shared: copy one before changing it."""

from functools import cache, lru_cache
from io import BytesIO

import pygame

from mahjong_art import (
    TILE_HEIGHT,
    TILE_WIDTH,
    FaceSet,
    back_svg,
    icon_svg,
    medal_svg,
    seal_svg,
    ticket_svg,
    tile_svg,
)

__all__ = [
    "back_surface",
    "icon_surface",
    "medal_surface",
    "seal_surface",
    "ticket_surface",
    "tile_surface",
]

_ICON_SIZE = 128
# SDL flattens small curves coarsely, so draw larger and shrink.
_OVERSAMPLING = 2


def tile_surface(code: str, width: int, faces: FaceSet = "traditional") -> pygame.Surface:
    """The face-up tile, `width` pixels wide and 4/3 of that high."""
    return _tile_surface(code, width, faces)  # One cache entry, however the call is spelled.


@lru_cache(maxsize=512)
def _tile_surface(code: str, width: int, faces: FaceSet) -> pygame.Surface:
    return _rasterise(tile_svg(code, faces), *_tile_size(width))


@lru_cache(maxsize=16)
def back_surface(width: int) -> pygame.Surface:
    return _rasterise(back_svg(), *_tile_size(width))


@cache
def icon_surface() -> pygame.Surface:
    return _rasterise(icon_svg(), _ICON_SIZE, _ICON_SIZE)


@lru_cache(maxsize=16)
def seal_surface(size: int) -> pygame.Surface:
    """Like every emblem, `size` pixels square."""
    return _emblem(seal_svg(), size)


@lru_cache(maxsize=8)
def ticket_surface(size: int) -> pygame.Surface:
    return _emblem(ticket_svg(), size)


@lru_cache(maxsize=32)
def medal_surface(tier: str, size: int) -> pygame.Surface:
    return _emblem(medal_svg(tier), size)


def _emblem(svg: str, size: int) -> pygame.Surface:
    return _rasterise(svg, max(size, 1), max(size, 1))


def _tile_size(width: int) -> tuple[int, int]:
    width = max(width, 1)
    return width, round(width * TILE_HEIGHT / TILE_WIDTH)


def _rasterise(svg: str, width: int, height: int) -> pygame.Surface:
    large = pygame.image.load_sized_svg(
        BytesIO(svg.encode()), (width * _OVERSAMPLING, height * _OVERSAMPLING)
    )
    # A new surface has the byte order that blits fastest, and needs no window to convert for.
    surface = pygame.Surface((width, height), pygame.SRCALPHA)
    surface.blit(pygame.transform.smoothscale(large, (width, height)))
    return surface
