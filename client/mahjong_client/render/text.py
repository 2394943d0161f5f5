"""Lines of text in the bundled fonts, in any script."""

import math
import re
from enum import Enum
from functools import lru_cache

import pygame

from mahjong_art.text_runs import Run, split_runs
from mahjong_art.typefaces import SANS, SANS_BOLD, SANS_TABULAR, SERIFS, Typeface

__all__ = ["Style", "render_text", "text_width"]

# In ems: room for stacked accents above the capitals, and as much again below.
_LINE_HEIGHT = 1.5
_SMALL_TEXT = 24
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
        return _set_line(text, size, colour, style)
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
    return sum(_line_width(piece, max(size, 1), style) for piece in pieces)


def _is_figure(text: str, style: Style) -> bool:
    """Clocks and counts keep changing, so they are put together from glyphs that are set once."""
    return style is Style.FIGURES and _FIGURE.fullmatch(text) is not None


@lru_cache(maxsize=512)
def _glyph(character: str, size: int, colour: tuple[int, int, int]) -> pygame.Surface:
    if character not in ":+−":
        return _set_line(character, size, colour, Style.FIGURES)
    between = _set_line(f"0{character}0", size, colour, Style.FIGURES)  # The font raises it there.
    width = _line_width(character, size, Style.FIGURES)
    return between.subsurface((between.width - width) // 2, 0, width, between.height)


def _set_line(text: str, size: int, colour: tuple[int, int, int], style: Style) -> pygame.Surface:
    scale = _oversampling(size)
    height = round(size * _LINE_HEIGHT)
    baseline = round((height + _capital_height(style, size * scale) / scale) / 2) * scale
    spans = _measured_runs(text, size * scale, style)
    width = math.ceil(sum(advance for _, _, advance in spans) / scale)
    line = pygame.Surface((width * scale, height * scale), pygame.SRCALPHA)
    # Clear pixels take the text's colour too, so that scaling the line leaves no dark fringe.
    line.fill((*colour, 0))
    left = 0
    for run, font, advance in spans:
        if advance:
            drawn = font.render(run.text, True, colour)
            line.blit(drawn, (left, baseline - font.get_ascent()), None, pygame.BLEND_RGBA_MAX)
        left += advance
    return pygame.transform.smoothscale(line, (width, height)) if scale > 1 else line


def _line_width(text: str, size: int, style: Style) -> int:
    scale = _oversampling(size)
    spans = _measured_runs(text, size * scale, style)
    return math.ceil(sum(advance for _, _, advance in spans) / scale)


def _oversampling(size: int) -> int:
    """SDL snaps each letter to a whole pixel, which spaces small text unevenly."""
    return 2 if size < _SMALL_TEXT else 1


def _measured_runs(text: str, size: int, style: Style) -> list[tuple[Run, pygame.Font, int]]:
    measured = []
    for run in split_runs(text, style.value):
        font = _font(run.typeface, size, run.right_to_left)
        measured.append((run, font, font.size(run.text)[0]))
    return measured


@lru_cache(maxsize=256)
def _capital_height(style: Style, size: int) -> int:
    capital = _font(style.value[0], size, False).render("H", True, "white")
    return capital.get_bounding_rect(min_alpha=128).height


# Each font holds a file open, and some systems allow a process only 256.
@lru_cache(maxsize=64)
def _font(typeface: Typeface, size: int, right_to_left: bool) -> pygame.Font:
    if not pygame.font.get_init():
        pygame.font.init()
    if not _font.cache_info().currsize:
        pygame.register_quit(_font.cache_clear)  # Fonts do not outlive pygame.quit().
    font = pygame.Font(typeface.path, size)
    font.set_script(typeface.script)
    font.set_direction(pygame.DIRECTION_RTL if right_to_left else pygame.DIRECTION_LTR)
    return font
