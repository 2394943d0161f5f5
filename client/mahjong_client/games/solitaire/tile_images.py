"""Tiles that stack: an ivory face on a jade back, seen from the lower left. Sizes are pixels."""

from functools import lru_cache

import pygame
from pygame import SRCALPHA, Surface

from mahjong_art import FaceSet
from mahjong_client.games.solitaire.tile_positions import DEPTH, HEIGHT
from mahjong_client.render import theme
from mahjong_client.render.shapes import rounded_box
from mahjong_client.render.tiles import tile_surface

BACK = "back"
BLANK = "blank"

_BLOCKED_LIGHT = (216, 221, 214)
_BEVEL, _EDGE = (240, 230, 203, 255), (140, 126, 90, 255)
_IVORY_SIDE, _JADE_SIDE = (212, 199, 164, 255), (34, 146, 106, 255)
_JADE_EDGE, _JADE_TOP, _JADE_LIT = (6, 58, 42, 255), (44, 158, 118, 255), (132, 222, 182, 255)


def depth_of(width: int) -> int:
    return max(1, round(width * DEPTH))


@lru_cache(maxsize=512)
def block(face: str, width: int, faces: FaceSet, is_blocked: bool = False) -> Surface:
    """The face is at the top right. It is a tile's code, `BACK` or `BLANK`."""
    if is_blocked:
        dark = block(face, width, faces, False).copy()
        dark.fill(_BLOCKED_LIGHT, special_flags=pygame.BLEND_RGB_MULT)
        return dark
    image = _sides(width, face == BACK).copy()
    image.blit(_top(face, width, faces), (depth_of(width), 0))
    return image


@lru_cache(maxsize=8)
def shadow(width: int) -> Surface:
    """Two depths larger than a block on every side, and centred on it."""
    depth, slab = depth_of(width), _slab(width, (0, 10, 6, 150))
    image = Surface((slab.width + 5 * depth, slab.height + 5 * depth), SRCALPHA)
    image.blit(slab, (1.4 * depth, 3.6 * depth))
    # A little shows all round, or a step would not be seen from its upper and right sides.
    image.blit(slab, (3.2 * depth, 1.8 * depth), None, pygame.BLEND_RGBA_MAX)
    return pygame.transform.gaussian_blur(image, max(1, round(0.7 * depth)))


@lru_cache(maxsize=8)
def glow(width: int, colour: theme.Colour) -> Surface:
    """A halo and a wash of colour, to centre on a face."""
    reach, wash = 2 * depth_of(width), _slab(width, theme.tint(colour, 44))
    rim = rounded_box(
        wash.width + 4, wash.height + 4, width // 9 + 2, theme.CLEAR, (*colour, 255), reach // 4 + 1
    )
    image = Surface((wash.width + 2 * reach, wash.height + 2 * reach), SRCALPHA)
    image.fill((*colour, 0))
    image.blit(rim, (reach - 2, reach - 2), None, pygame.BLEND_RGBA_MAX)
    image = pygame.transform.gaussian_blur(image, max(1, reach // 2))
    image.blit(image.copy(), (0, 0), None, pygame.BLEND_RGBA_ADD)
    image.blit(_slab(width, (0, 0, 0, 255)), (reach, reach), None, pygame.BLEND_RGBA_SUB)
    image.fill((0, 0, 0, 255), None, pygame.BLEND_RGBA_MULT)
    image.fill((*colour, 0), None, pygame.BLEND_RGBA_ADD)
    image.blits([(wash, (reach, reach)), (rim, (reach - 2, reach - 2))])
    return image


def _slab(width: int, fill: theme.Tint, border: theme.Tint = theme.CLEAR) -> Surface:
    return rounded_box(width, round(width * HEIGHT), width // 9, fill, border, 1)


@lru_cache(maxsize=16)
def _sides(width: int, is_face_down: bool) -> Surface:
    depth = depth_of(width)
    image = Surface((width + depth, round(width * HEIGHT) + depth), SRCALPHA)
    for step in range(depth):
        is_jade = (step < 0.55 * depth) != is_face_down
        colour = _JADE_EDGE if step == 0 else _JADE_SIDE if is_jade else _IVORY_SIDE
        image.blit(_slab(width, colour), (step, depth - step))
    return image


def _top(face: str, width: int, faces: FaceSet) -> Surface:
    if face == BLANK:
        return _slab(width, theme.tint(theme.IVORY), _EDGE)
    if face == BACK:
        top, inset = _slab(width, _JADE_TOP, _JADE_EDGE).copy(), width // 7
        size = top.width - 2 * inset, top.height - 2 * inset
        top.blit(rounded_box(*size, inset // 2, theme.CLEAR, _JADE_LIT, 1), (inset, inset))
        pygame.draw.aacircle(top, _JADE_LIT, top.get_rect().center, width / 7, 1)
        return top
    # The layer above overhangs at the left and below, so the bevel is wide there: it keeps the
    # corner's index in sight.
    top, inner = _slab(width, _BEVEL, _EDGE).copy(), max(1, round(0.9 * width))
    flat = _slab(inner, (255, 255, 255, 255)).copy()
    flat.blit(tile_surface(face, inner, faces), (0, 0), None, pygame.BLEND_RGBA_MIN)
    top.blit(flat, (width - inner - 1, 1))
    return top
