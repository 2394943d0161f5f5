"""One line of text in the bundled fonts, in any script."""

import math
from functools import lru_cache
from typing import TypeAlias

import pygame

from mahjong_art.text_runs import Run, split_runs
from mahjong_art.typefaces import Typeface

Typefaces: TypeAlias = tuple[Typeface, ...]
"""Those to try before the fallbacks."""

# In ems: room for stacked accents above the capitals, and as much again below.
_LINE_HEIGHT = 1.5
_SMALL_TEXT = 24


def set_line(
    text: str, size: int, colour: tuple[int, int, int], typefaces: Typefaces
) -> pygame.Surface:
    scale = _oversampling(size)
    height = round(size * _LINE_HEIGHT)
    baseline = round((height + _capital_height(typefaces, size * scale) / scale) / 2) * scale
    spans = _measured_runs(text, size * scale, typefaces)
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


def line_width(text: str, size: int, typefaces: Typefaces) -> int:
    scale = _oversampling(size)
    spans = _measured_runs(text, size * scale, typefaces)
    return math.ceil(sum(advance for _, _, advance in spans) / scale)


def _oversampling(size: int) -> int:
    """SDL snaps each letter to a whole pixel, which spaces small text unevenly."""
    return 2 if size < _SMALL_TEXT else 1


def _measured_runs(
    text: str, size: int, typefaces: Typefaces
) -> list[tuple[Run, pygame.Font, int]]:
    measured = []
    for run in split_runs(text, typefaces):
        font = _font(run.typeface, size, run.right_to_left)
        measured.append((run, font, font.size(run.text)[0]))
    return measured


@lru_cache(maxsize=256)
def _capital_height(typefaces: Typefaces, size: int) -> int:
    capital = _font(typefaces[0], size, False).render("H", True, "white")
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
