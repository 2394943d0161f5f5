"""The suit of characters: a numeral over 萬, ten thousand."""

from mahjong_art.faces.lettering import corner_index, glyph
from mahjong_art.palette import INK, RED

# Tiles write five in its formal form.
_NUMERALS = "一二三四伍六七八九"


def character_face(rank: int) -> str:
    return (
        corner_index(str(rank), RED)
        + glyph(_NUMERALS[rank - 1], 47.5, 34.5, 41, INK, weight=1.1)
        + glyph("萬", 45.5, 79.5, 50, RED, weight=0.7)
    )
