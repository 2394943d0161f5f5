"""The 1280×800 page that screens draw on, and how it is fitted to a window."""

from functools import lru_cache
from typing import TypeAlias

from pygame import FRect, Rect

PAGE = FRect(0, 0, 1280, 800)

Point: TypeAlias = tuple[float, float]


class PageScale:
    """The page as large as will go, and centred."""

    def __init__(self, width: int, height: int) -> None:
        self.scale = min(width / PAGE.width, height / PAGE.height)
        self._left = (width - PAGE.width * self.scale) / 2
        self._top = (height - PAGE.height * self.scale) / 2

    def to_pixels(self, point: Point) -> tuple[int, int]:
        return round(self._left + point[0] * self.scale), round(self._top + point[1] * self.scale)

    def to_page(self, pixel: Point) -> Point:
        return (pixel[0] - self._left) / self.scale, (pixel[1] - self._top) / self.scale

    def pixels(self, length: float) -> int:
        return max(1, round(length * self.scale))

    def rect(self, area: FRect) -> Rect:
        return Rect(self.to_pixels(area.topleft), (self.pixels(area.w), self.pixels(area.h)))


@lru_cache(maxsize=4)
def page_scale(size: tuple[int, int]) -> PageScale:
    """The same one for the same size, so that it can be part of a cache's key."""
    return PageScale(*size)
