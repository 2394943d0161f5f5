"""Draws a result's preview: who and how well at the left, and their pace at the right."""

from collections.abc import Sequence
from functools import cache
from io import BytesIO

import pygame

from mahjong_art.preview_contents import HEIGHT, WIDTH, Preview
from mahjong_art.raster.drawings import rasterise
from mahjong_art.raster.lines import Typefaces, line_width, set_line
from mahjong_art.svg import document, rect
from mahjong_art.tiles import tile_svg
from mahjong_art.typefaces import SANS, SANS_BOLD, SERIFS

_IVORY, _MUTED = (248, 243, 229), (163, 195, 181)
_GOLD, _JADE = (242, 193, 92), (112, 219, 170)
_DISPLAY = (*SERIFS, SANS_BOLD)

_LEFT, _RIGHT = 80, WIDTH - 80
_CHART = pygame.Rect(740, 232, _RIGHT - 740, 250)
_FOOT = 548
_EMBLEM = (("1s", -44, 6, 14), ("1p", 44, 6, -14), ("7z", 0, 0, 0))


def draw_preview(preview: Preview, bars: Sequence[float]) -> bytes:
    picture = _backdrop().copy()
    beside_chart = _CHART.left - _LEFT - 40
    _write(picture, preview.occasion.upper(), 88, 26, _MUTED, (SANS_BOLD,))
    _write(picture, preview.name, 160, 76, _IVORY, _DISPLAY)
    _write(picture, preview.label, 262, 30, _MUTED, (SANS,))
    _write(picture, preview.figure, 358, 148, _GOLD, (SANS_BOLD,), room=beside_chart)
    _write(picture, preview.standing or "", 462, 36, _JADE, (SANS_BOLD,), room=beside_chart)
    heading = preview.remaining_heading.upper()
    _write(picture, heading, _CHART.top + 34, 18, _MUTED, (SANS_BOLD,), left=_CHART.left + 26)
    _draw_bars(picture, bars)
    file = BytesIO()
    pygame.image.save(picture, file, "png")
    return file.getvalue()


@cache
def _backdrop() -> pygame.Surface:
    felt = (
        rect(0, 0, WIDTH, HEIGHT, 0, "#0a3028")
        + rect(20, 20, WIDTH - 40, HEIGHT - 40, 6, "#114638", stroke="#b98a2e", stroke_width=3)
        + rect(_CHART.x, _CHART.y, _CHART.w, _CHART.h, 20, "#0a3028")
    )
    picture = pygame.Surface((WIDTH, HEIGHT))
    picture.blit(rasterise(document(WIDTH, HEIGHT, felt), WIDTH, HEIGHT))
    for code, across, down, angle in _EMBLEM:  # The game's own, the same on every picture.
        tile = pygame.transform.rotozoom(rasterise(tile_svg(code), 108, 144), angle, 0.5)
        picture.blit(tile, tile.get_rect(center=(_RIGHT - 78 + across, _FOOT - 4 + down)))
    _write(picture, "Can you beat it?", _FOOT, 40, _IVORY, _DISPLAY)
    left = _RIGHT - 176 - line_width("Mahjong Race", 32, _DISPLAY)
    _write(picture, "Mahjong Race", _FOOT, 32, _MUTED, _DISPLAY, left=left)
    return picture


def _draw_bars(picture: pygame.Surface, bars: Sequence[float]) -> None:
    width, height = _CHART.width - 52, _CHART.height - 88
    pitch = (width + 8) / len(bars)
    drawn = ""
    for index, share in enumerate(bars):
        tall, colour = max(6, share * height), _GOLD if index == len(bars) - 1 else _JADE
        drawn += rect(index * pitch, height - tall, pitch - 8, tall, 3, f"#{bytes(colour).hex()}")
    chart = rasterise(document(width, height, drawn), width, height)
    picture.blit(chart, (_CHART.left + 26, _CHART.bottom - 26 - height))


def _write(
    picture: pygame.Surface,
    text: str,
    middle: int,
    size: int,
    colour: tuple[int, int, int],
    typefaces: Typefaces,
    left: int = _LEFT,
    room: int = _RIGHT - _LEFT,
) -> None:
    """A line that is too long is shrunk, so that a name is always whole."""
    line = set_line(text, size, colour, typefaces)
    if line.width > room:
        line = pygame.transform.smoothscale_by(line, room / line.width)
    picture.blit(line, line.get_rect(midleft=(left, middle)))
