"""A word in a rounded label, such as “Pung”, to draw over the tiles."""

from functools import lru_cache

import pygame

from mahjong_client.render import theme
from mahjong_client.render.shapes import rounded_box
from mahjong_client.render.text import Style, render_text


@lru_cache(maxsize=16)
def badge(word: str, size: int, colour: theme.Colour) -> pygame.Surface:
    """`size` is the text's em, in pixels."""
    text = render_text(word, size, colour, Style.DISPLAY)
    height = text.height + size // 6
    pill = rounded_box(text.width + size, height, height // 2, theme.SOLID, theme.tint(colour), 2)
    pill = pill.copy()
    pill.blit(text, text.get_rect(center=pill.get_rect().move(0, -size // 12).center))
    return pill
