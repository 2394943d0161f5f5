"""Surfaces that are slow to make and quick to blit."""

import random
from functools import lru_cache
from io import BytesIO
from typing import TypeAlias

import pygame

from mahjong_client.render.theme import FELT_CENTRE, FELT_EDGE, Colour, Tint

Card: TypeAlias = tuple[pygame.Surface, tuple[int, int]]

_GRAIN_SIZE = 128


@lru_cache(maxsize=256)
def rounded_box(
    width: int, height: int, radius: int, fill: Tint, border: Tint, thickness: int
) -> pygame.Surface:
    """With smooth corners, which `pygame.draw` lacks. Only the corners go through SVG."""
    corner = min(max(radius, thickness), width // 2, height // 2)
    size, inset = 2 * corner + 1, thickness / 2
    pattern = pygame.image.load_sized_svg(
        BytesIO(
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{size}" height="{size}">'
            f'<rect width="{size}" height="{size}" rx="{corner}" {_paint("fill", fill)}/>'
            f'<rect x="{inset}" y="{inset}" width="{size - thickness}" height="{size - thickness}" '
            f'rx="{max(0, corner - inset)}" fill="none" stroke-width="{thickness}" '
            f"{_paint('stroke', border)}/></svg>".encode()
        ),
        (size, size),
    )
    box = pygame.Surface((width, height), pygame.SRCALPHA)
    for source_x, source_width, x, span_x in _thirds(corner, width):
        for source_y, source_height, y, span_y in _thirds(corner, height):
            part = pattern.subsurface(source_x, source_y, source_width, source_height)
            box.blit(pygame.transform.scale(part, (span_x, span_y)), (x, y))
    return box


def _thirds(corner: int, length: int) -> list[tuple[int, int, int, int]]:
    """Start and size in the pattern, then in the box, of both ends and the stretched middle."""
    return [
        (0, corner, 0, corner),
        (corner, 1, corner, length - 2 * corner),
        (corner + 1, corner, length - corner, corner),
    ]


def _paint(part: str, colour: Tint) -> str:
    red, green, blue, alpha = colour
    return f'{part}="rgb({red},{green},{blue})" {part}-opacity="{alpha / 255:.3f}"'


@lru_cache(maxsize=32)
def bar(width: int, height: int, colour: Colour) -> pygame.Surface:
    """Rougher than a box but quicker to make, for a width that keeps changing."""
    image = pygame.Surface((width, height), pygame.SRCALPHA)
    pygame.draw.rect(image, colour, image.get_rect(), border_radius=height // 2)
    return image


@lru_cache(maxsize=64)
def disc(radius: int, colour: Colour) -> pygame.Surface:
    image = pygame.Surface((2 * radius + 3, 2 * radius + 3), pygame.SRCALPHA)
    image.fill((*colour, 0))
    pygame.draw.aacircle(image, colour, image.get_rect().center, radius)
    return image


@lru_cache(maxsize=2)
def felt_with_cards(size: tuple[int, int], cards: tuple[Card, ...]) -> pygame.Surface:
    """The felt with translucent cards on it, blended once so that each frame only copies it."""
    laid = felt(*size).copy()
    laid.blits(cards)
    return laid


@lru_cache(maxsize=1)
def felt(width: int, height: int) -> pygame.Surface:
    """The table: lit from above, with a little grain so that the gradient shows no bands."""
    light = pygame.Surface((33, 21))
    for x in range(33):
        for y in range(21):
            distance = pygame.Vector2((x - 16) / 21, (y - 8) / 17).length_squared()
            light.set_at((x, y), pygame.Color(FELT_CENTRE).lerp(FELT_EDGE, min(1, distance)))
    cloth = pygame.transform.smoothscale(light, (width, height))
    specks = random.Random(0).randbytes(_GRAIN_SIZE**2)
    grey = bytes(speck % 6 for speck in specks for _ in "RGB")
    grain = pygame.Surface((_GRAIN_SIZE, _GRAIN_SIZE))
    grain.blit(pygame.image.frombytes(grey, grain.size, "RGB"))
    for x in range(0, width, _GRAIN_SIZE):
        for y in range(0, height, _GRAIN_SIZE):
            cloth.blit(grain, (x, y), special_flags=pygame.BLEND_RGB_ADD)
    return cloth
