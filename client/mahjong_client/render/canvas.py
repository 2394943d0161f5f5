"""Drawing on a 1280×800 page that is fitted to the window, and sharp at any size.

A canvas only lists what is drawn. `repainting.py` turns the list into pixels.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import lru_cache

import pygame
from pygame import FRect

from mahjong_art import FaceSet
from mahjong_client.render import blits, shapes, theme
from mahjong_client.render.blits import Align, Blit
from mahjong_client.render.page import PAGE, Point, page_scale
from mahjong_client.render.text import Style, text_width
from mahjong_client.render.theme import Colour, Tint

__all__ = ["PAGE", "Align", "Canvas", "Point"]


class Canvas:
    def __init__(self, size: tuple[int, int]) -> None:
        self.size = size
        self._page = page = page_scale(size)
        self.scale, self.pixels = page.scale, page.pixels
        self.to_pixels, self.to_page = page.to_pixels, page.to_page
        self._cards: list[Blit] = []
        self.blits: list[Blit] = []
        self.chosen_faces: FaceSet | None = None
        """The set that the player wants in every game, if any."""
        self._game_faces: FaceSet = "traditional"

    def background(self) -> pygame.Surface:
        return shapes.felt_with_cards(
            self.size, tuple((card.image, card.area.topleft) for card in self._cards)
        )

    def dim(self) -> None:
        self.blits.append(blits.dimming(self.size))

    @contextmanager
    def clipped(self, area: FRect) -> Iterator[None]:
        clip, first = self._page.rect(area), len(self.blits)
        yield
        self.blits[first:] = [
            each if clip.contains(each.area) else each.cropped(clip) for each in self.blits[first:]
        ]

    def card(
        self,
        area: FRect,
        fill: Tint = theme.CARD,
        border: Tint = theme.HAIRLINE,
        radius: float = 18,
    ) -> None:
        """A large box that lies directly on the felt, under all else that is drawn."""
        self._cards.append(blits.box(self._page, area.topleft, area.size, fill, border, radius, 1))

    def box(
        self,
        area: FRect,
        fill: Tint,
        border: Tint = theme.HAIRLINE,
        radius: float = 18,
        thickness: float = 1,
    ) -> None:
        self.blits.append(
            blits.box(self._page, area.topleft, area.size, fill, border, radius, thickness)
        )

    def ring(self, area: FRect, colour: Colour, radius: float, thickness: float = 3) -> None:
        self.box(area, theme.CLEAR, theme.tint(colour), radius, thickness)

    def rule(self, left: float, right: float, y: float) -> None:
        self.box(FRect(left, y, right - left, 1), theme.HAIRLINE, theme.CLEAR, radius=0)

    def meter(self, area: FRect, share: float, colour: Colour) -> None:
        self.box(area, theme.WELL, theme.CLEAR, area.height / 2)
        rect = self._page.rect(area)
        filled = round(rect.width * min(1, max(0, share)))
        self.blits.append(blits.placed(shapes.bar(filled, rect.height, colour), rect.x, rect.y))

    def dot(self, centre: Point, radius: float, colour: Colour) -> None:
        self.image(shapes.disc(self.pixels(radius), colour), centre)

    def dots(self, centres: Iterable[Point], radius: float, colour: Colour) -> None:
        """Quicker than `dot` for many that move."""
        disc, to_pixels = shapes.disc(self.pixels(radius), colour), self.to_pixels
        self.blits += [Blit(disc, disc.get_rect(center=to_pixels(at))) for at in centres]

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
        line = blits.text(self._page, text, at, size, colour, style, align, fit)
        self.blits.append(line)
        return line.image.width / self.scale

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
        return blits.tile_image(tile, self.pixels(width), self.faces)

    def tile(self, tile: str | None, centre: Point, width: float, angle: float = 0) -> None:
        self.blits.append(blits.tile(self._page, tile, centre, width, angle, self.faces))

    def tiles(self, tiles: Iterable[tuple[str, Point]], width: float) -> None:
        """Quicker than `tile` for many."""
        page, faces = self._page, self.faces
        self.blits += [blits.tile(page, tile, at, width, 0, faces) for tile, at in tiles]

    def image(self, image: pygame.Surface, centre: Point, zoom: float = 1, fade: float = 0) -> None:
        if zoom != 1 or fade:
            self.blits.append(blits.zoomed_and_faded(self._page, image, centre, zoom, fade))
        else:
            self.blits.append(blits.centred(self._page, image, centre))


@lru_cache(maxsize=128)
def _wrapped(text: str, size: int, width: int) -> tuple[str, ...]:
    lines: list[str] = []
    for word in text.split():
        if lines and text_width(f"{lines[-1]} {word}", size, Style.BODY) <= width:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return tuple(lines)
