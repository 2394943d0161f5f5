"""Drawing on a 1280×800 page that is fitted to the window, and sharp at any size."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import Literal, Self, TypeAlias

import pygame
from pygame import FRect

from mahjong_art import FaceSet
from mahjong_client.render import shapes, theme
from mahjong_client.render.text import Style, render_text, text_width
from mahjong_client.render.theme import Colour, Tint
from mahjong_client.render.tiles import back_surface, tile_surface

PAGE = FRect(0, 0, 1280, 800)

Point: TypeAlias = tuple[float, float]
Align: TypeAlias = Literal["left", "centre", "right"]

_ALIGNMENT = {"left": 0.0, "centre": 0.5, "right": 1.0}


class Canvas:
    def __init__(self, surface: pygame.Surface) -> None:
        self.surface = surface
        self.cards: list[shapes.Card] = []
        self.chosen_faces: FaceSet | None = None
        """The set that the player wants in every game, if any."""
        self._game_faces: FaceSet = "traditional"
        self._fit(*surface.size)

    @classmethod
    def patch(cls, window: tuple[int, int], area: FRect) -> tuple[Self, tuple[int, int]]:
        """A clear canvas for one area of the page, and the pixel of the window where it belongs."""
        patch = cls(pygame.Surface((1, 1)))
        patch._fit(*window)
        rect = patch._pixel_rect(area)
        patch.surface = pygame.Surface(rect.size, pygame.SRCALPHA)
        patch._left, patch._top = patch._left - rect.left, patch._top - rect.top
        return patch, rect.topleft

    def to_pixels(self, point: Point) -> tuple[int, int]:
        return round(self._left + point[0] * self.scale), round(self._top + point[1] * self.scale)

    def to_page(self, pixel: Point) -> Point:
        return (pixel[0] - self._left) / self.scale, (pixel[1] - self._top) / self.scale

    def pixels(self, length: float) -> int:
        return max(1, round(length * self.scale))

    def clear(self, cards: tuple[shapes.Card, ...] = ()) -> None:
        """Begin a picture on the felt, with these cards already laid."""
        self.surface.blit(shapes.table(self.surface.size, cards))
        self.cards = []

    def dim(self) -> None:
        self.surface.blit(shapes.rounded_box(*self.surface.size, 0, theme.VEIL, theme.CLEAR, 1))

    @contextmanager
    def clipped(self, area: FRect) -> Iterator[None]:
        self.surface.set_clip(self._pixel_rect(area))
        try:
            yield
        finally:
            self.surface.set_clip(None)

    def card(
        self,
        area: FRect,
        fill: Tint = theme.CARD,
        border: Tint = theme.HAIRLINE,
        radius: float = 18,
    ) -> None:
        """A large box that lies directly on the felt. It shows once `clear` is given it."""
        rect = self._pixel_rect(area)
        box = shapes.rounded_box(*rect.size, self.pixels(radius), fill, border, self.pixels(1))
        self.cards.append((box, rect.topleft))

    def box(
        self,
        area: FRect,
        fill: Tint,
        border: Tint = theme.HAIRLINE,
        radius: float = 18,
        thickness: float = 1,
    ) -> None:
        rect = self._pixel_rect(area)
        shape = (self.pixels(radius), fill, border, self.pixels(thickness))
        self.surface.blit(shapes.rounded_box(*rect.size, *shape), rect)

    def ring(self, area: FRect, colour: Colour, radius: float, thickness: float = 3) -> None:
        self.box(area, theme.CLEAR, theme.tint(colour), radius, thickness)

    def rule(self, left: float, right: float, y: float) -> None:
        self.box(FRect(left, y, right - left, 1), theme.HAIRLINE, theme.CLEAR, radius=0)

    def meter(self, area: FRect, share: float, colour: Colour) -> None:
        self.box(area, theme.WELL, theme.CLEAR, area.height / 2)
        filled = self._pixel_rect(area)
        filled.width = round(filled.width * min(1, max(0, share)))
        pygame.draw.rect(self.surface, colour, filled, border_radius=filled.height // 2)

    def dot(self, centre: Point, radius: float, colour: Colour) -> None:
        pygame.draw.aacircle(self.surface, colour, self.to_pixels(centre), self.pixels(radius))

    def text(
        self,
        text: str,
        at: Point,
        size: float = 18,
        colour: Colour = theme.IVORY,
        style: Style = Style.BODY,
        align: Align = "left",
        fit: float | None = None,
    ) -> float:
        """One line, centred on `at`'s height and cut short to `fit`. Returns its width."""
        if fit is not None:
            text = _shortened(text, self.pixels(size), style, self.pixels(fit))
        image = render_text(text, self.pixels(size), colour, style)
        x, y = self.to_pixels(at)
        self.surface.blit(image, (x - image.width * _ALIGNMENT[align], y - image.height // 2))
        return image.width / self.scale

    def caption(self, text: str, at: Point, align: Align = "left") -> None:
        """A small heading over a figure or a column."""
        self.text(text.upper(), at, 13, theme.MUTED, Style.BOLD, align)

    def paragraph(
        self,
        text: str,
        at: Point,
        width: float,
        size: float = 18,
        colour: Colour = theme.MUTED,
        align: Align = "left",
    ) -> float:
        """Wrapped text whose first line is at `at`. Returns where a next line would go."""
        x, y = at
        for line in _wrapped(text, self.pixels(size), self.pixels(width)):
            self.text(line, (x, y), size, colour, align=align, fit=width)
            y += size * 1.45
        return y

    def width_of(self, text: str, size: float, style: Style = Style.BODY) -> float:
        return text_width(text, self.pixels(size), style) / self.scale

    @property
    def faces(self) -> FaceSet:
        """The set that tiles are drawn in. Part of the key of any cached picture of tiles."""
        return self.chosen_faces or self._game_faces

    @contextmanager
    def game_faces(self, faces: FaceSet) -> Iterator[None]:
        """Draw tiles in the game's own set, unless the player has chosen one."""
        outer, self._game_faces = self._game_faces, faces
        try:
            yield
        finally:
            self._game_faces = outer

    def tile_image(self, tile: str | None, width: float) -> pygame.Surface:
        """`None` is a tile face down."""
        pixels = self.pixels(width)
        return tile_surface(tile, pixels, self.faces) if tile else back_surface(pixels)

    def tile(self, tile: str | None, centre: Point, width: float, angle: float = 0) -> None:
        image = self.tile_image(tile, width)
        self.image(_turned(image, angle) if angle else image, centre)

    def image(self, image: pygame.Surface, centre: Point, zoom: float = 1, fade: float = 0) -> None:
        if zoom != 1 or fade:
            # Unsmoothed, which is far quicker, and which no eye can tell on something so brief.
            image = pygame.transform.scale_by(image, zoom)
            image.set_alpha(round(255 * (1 - fade)))
        self.surface.blit(image, image.get_rect(center=self.to_pixels(centre)))

    def _fit(self, width: int, height: int) -> None:
        self.scale = min(width / PAGE.width, height / PAGE.height)
        self._left = (width - PAGE.width * self.scale) / 2
        self._top = (height - PAGE.height * self.scale) / 2

    def _pixel_rect(self, area: FRect) -> pygame.Rect:
        return pygame.Rect(
            self.to_pixels(area.topleft), (self.pixels(area.width), self.pixels(area.height))
        )


@lru_cache(maxsize=32)
def _turned(image: pygame.Surface, angle: float) -> pygame.Surface:
    padded = pygame.Surface((image.width + 4, image.height + 4), pygame.SRCALPHA)
    padded.blit(image, (2, 2))  # A clear margin, or the turned edges come out jagged.
    return pygame.transform.rotozoom(padded, angle, 1)


@lru_cache(maxsize=512)
def _shortened(text: str, size: int, style: Style, width: int) -> str:
    if text_width(text, size, style) <= width:
        return text
    while text and text_width(f"{text}…", size, style) > width:
        text = text[:-1]
    return f"{text.rstrip()}…"


@lru_cache(maxsize=128)
def _wrapped(text: str, size: int, width: int) -> tuple[str, ...]:
    lines: list[str] = []
    for word in text.split():
        if lines and text_width(f"{lines[-1]} {word}", size, Style.BODY) <= width:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return tuple(lines)
