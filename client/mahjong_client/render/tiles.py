"""Tile art as surfaces. They are cached and shared: copy one before changing it."""

from functools import cache, lru_cache
from io import BytesIO

import pygame

from mahjong_art import TILE_HEIGHT, TILE_WIDTH, FaceSet, back_svg, icon_svg, tile_svg

__all__ = ["back_surface", "icon_surface", "tile_surface"]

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
