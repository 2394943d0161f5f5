"""Tiles and emblems as surfaces. They are cached and shared: copy one before changing it."""

from functools import cache, lru_cache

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
from mahjong_art.raster.drawings import rasterise

__all__ = [
    "back_surface",
    "icon_surface",
    "medal_surface",
    "seal_surface",
    "ticket_surface",
    "tile_surface",
]

_ICON_SIZE = 128


def tile_surface(code: str, width: int, faces: FaceSet = "traditional") -> pygame.Surface:
    """The face-up tile, `width` pixels wide and 4/3 of that high."""
    return _tile_surface(code, width, faces)  # One cache entry, however the call is spelled.


@lru_cache(maxsize=512)
def _tile_surface(code: str, width: int, faces: FaceSet) -> pygame.Surface:
    return rasterise(tile_svg(code, faces), *_tile_size(width))


@lru_cache(maxsize=16)
def back_surface(width: int) -> pygame.Surface:
    return rasterise(back_svg(), *_tile_size(width))


@cache
def icon_surface() -> pygame.Surface:
    return rasterise(icon_svg(), _ICON_SIZE, _ICON_SIZE)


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
    return rasterise(svg, max(size, 1), max(size, 1))


def _tile_size(width: int) -> tuple[int, int]:
    width = max(width, 1)
    return width, round(width * TILE_HEIGHT / TILE_WIDTH)
