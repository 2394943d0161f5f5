"""Images with their places in pixels. They are cached, since most recur from frame to frame."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Literal, TypeAlias

import pygame
from pygame import FRect, Rect, Surface

from mahjong_art import FaceSet
from mahjong_client.render.page import PageScale, Point
from mahjong_client.render.shapes import rounded_box
from mahjong_client.render.text import Style, render_text, text_width
from mahjong_client.render.theme import CLEAR, VEIL, Colour, Tint
from mahjong_client.render.tiles import back_surface, tile_surface

Align: TypeAlias = Literal["left", "centre", "right"]

_ALIGNMENT = {"left": 0.0, "centre": 0.5, "right": 1.0}


@dataclass(slots=True, eq=False)
class Blit:
    """An image and where to paint it. It must not change, since frames are compared by identity."""

    image: Surface
    area: Rect
    part: Rect | None = None
    """Of the image, if not all of it shows."""

    def cropped(self, clip: Rect) -> "Blit":
        area = clip.clip(self.area)
        left, top = self.part.topleft if self.part else (0, 0)
        return Blit(self.image, area, area.move(left - self.area.x, top - self.area.y))


@lru_cache(maxsize=1024)
def placed(image: Surface, left: int, top: int) -> Blit:
    return Blit(image, Rect((left, top), image.size))


@lru_cache(maxsize=256)
def centred(page: PageScale, image: Surface, centre: Point) -> Blit:
    return Blit(image, image.get_rect(center=page.to_pixels(centre)))


def zoomed_and_faded(
    page: PageScale, image: Surface, centre: Point, zoom: float, fade: float
) -> Blit:
    if zoom == 1:
        image = image.subsurface(image.get_rect())  # The same pixels, with an alpha of its own.
    else:  # Unsmoothed, which is far quicker, and which no eye can tell on something so brief.
        image = pygame.transform.scale_by(image, zoom)
    image.set_alpha(round(255 * (1 - fade)))
    return Blit(image, image.get_rect(center=page.to_pixels(centre)))


@lru_cache(maxsize=1)
def dimming(size: tuple[int, int]) -> Blit:
    return Blit(rounded_box(*size, 0, VEIL, CLEAR, 1), Rect((0, 0), size))


@lru_cache(maxsize=256)
def box(
    page: PageScale,
    corner: Point,
    size: Point,
    fill: Tint,
    border: Tint,
    radius: float,
    thickness: float,
) -> Blit:
    area = page.rect(FRect(corner, size))
    shape = page.pixels(radius), fill, border, page.pixels(thickness)
    return Blit(rounded_box(*area.size, *shape), area)


@lru_cache(maxsize=512)
def text(
    page: PageScale,
    line: str,
    at: Point,
    size: float,
    colour: Colour,
    style: Style,
    align: Align,
    fit: float | None,
) -> Blit:
    if fit is not None:
        line = _shortened(line, page.pixels(size), style, page.pixels(fit))
    image, (x, y) = render_text(line, page.pixels(size), colour, style), page.to_pixels(at)
    corner = x - image.width * _ALIGNMENT[align], y - image.height // 2
    return Blit(image, Rect(corner, image.size))


@lru_cache(maxsize=1024)
def tile(
    page: PageScale, code: str | None, centre: Point, width: float, angle: float, faces: FaceSet
) -> Blit:
    image = tile_image(code, page.pixels(width), faces)
    image = _turned(image, angle) if angle else rle_encoded(image)
    return Blit(image, image.get_rect(center=page.to_pixels(centre)))


def tile_image(code: str | None, width: int, faces: FaceSet) -> Surface:
    return tile_surface(code, width, faces) if code else back_surface(width)


@lru_cache(maxsize=512)
def rle_encoded(image: Surface) -> Surface:
    """A run-length encoded copy, which is quick to blit but slow to scale or to fade."""
    copy = image.copy()
    copy.set_alpha(255, pygame.RLEACCEL)
    return copy


@lru_cache(maxsize=32)
def _turned(image: Surface, angle: float) -> Surface:
    padded = Surface((image.width + 4, image.height + 4), pygame.SRCALPHA)
    padded.blit(image, (2, 2))  # A clear margin, or the turned edges come out jagged.
    return pygame.transform.rotozoom(padded, angle, 1)


@lru_cache(maxsize=512)
def _shortened(line: str, size: int, style: Style, width: int) -> str:
    if text_width(line, size, style) <= width:
        return line
    while line and text_width(f"{line}…", size, style) > width:
        line = line[:-1]
    return f"{line.rstrip()}…"
