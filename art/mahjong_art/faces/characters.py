"""The suit of characters: a numeral over 萬, ten thousand."""

from mahjong_art.faces.lettering import corner_index, glyph
from mahjong_art.palette import INK, RED

# Tiles write five in its formal form.
_NUMERALS = "一二三四伍六七八九"


def character_face(rank: int) -> str:
    return (
        corner_index(str(rank), RED)
        + glyph(_NUMERALS[rank - 1], 47, 36.5, 44, INK, weight=1.1)
        + glyph("萬", 46, 80, 51, RED, weight=0.7)
    )
