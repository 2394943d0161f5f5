"""Lines of text in the bundled fonts, in any script."""

import re
from enum import Enum
from functools import lru_cache

import pygame

from mahjong_art.raster.lines import line_width, set_line
from mahjong_art.typefaces import SANS, SANS_BOLD, SANS_TABULAR, SERIFS

__all__ = ["Style", "render_text", "text_width"]

_FIGURE = re.compile("[0-9:.,+−/ ]+")


class Style(Enum):
    """Each value is the typefaces to try before the fallbacks."""

    BODY = (SANS,)
    BOLD = (SANS_BOLD,)
    FIGURES = (SANS_TABULAR,)
    DISPLAY = (*SERIFS, SANS_BOLD)

    __hash__ = object.__hash__  # Enum's own is slow, and every line drawn is looked up by style.


@lru_cache(maxsize=512)
def render_text(
    text: str, size: int, colour: tuple[int, int, int], style: Style = Style.BODY
) -> pygame.Surface:
    """One line with an em of `size` pixels, its capitals centred in a height set by `size` alone.

    The surface is shared: copy it before changing it.
    """
    size = max(size, 1)
    if not _is_figure(text, style):
        return set_line(text, size, colour, style.value)
    glyphs = [_glyph(character, size, colour) for character in text]
    line = pygame.Surface((sum(glyph.width for glyph in glyphs), glyphs[0].height), pygame.SRCALPHA)
    left = 0
    for glyph in glyphs:
        left = line.blit(glyph, (left, 0), None, pygame.BLEND_RGBA_MAX).right
    return line


@lru_cache(maxsize=2048)
def text_width(text: str, size: int, style: Style = Style.BODY) -> int:
    """The width of what `render_text` would draw."""
    pieces = text if _is_figure(text, style) else [text]
    return sum(line_width(piece, max(size, 1), style.value) for piece in pieces)


def _is_figure(text: str, style: Style) -> bool:
    """Clocks and counts keep changing, so they are put together from glyphs that are set once."""
    return style is Style.FIGURES and _FIGURE.fullmatch(text) is not None


@lru_cache(maxsize=512)
def _glyph(character: str, size: int, colour: tuple[int, int, int]) -> pygame.Surface:
    if character not in ":+−":
        return set_line(character, size, colour, Style.FIGURES.value)
    between = set_line(
        f"0{character}0", size, colour, Style.FIGURES.value
    )  # The font raises it there.
    width = line_width(character, size, Style.FIGURES.value)
    return between.subsurface((between.width - width) // 2, 0, width, between.height)
