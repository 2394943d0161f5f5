"""Winds and dragons. Dragons have no index, since a W for white would read as West."""

from mahjong_art.faces.lettering import corner_index, glyph
from mahjong_art.palette import BLUE, GREEN, INK, RED
from mahjong_art.svg import line, place, rect, shape

_WINDS = {1: ("東", "E"), 2: ("南", "S"), 3: ("西", "W"), 4: ("北", "N")}


def honour_face(rank: int) -> str:
    if rank in _WINDS:
        character, letter = _WINDS[rank]
        return corner_index(letter, INK) + glyph(character, 45, 64, 70, INK, weight=1.3)
    if rank == 5:
        return place(white_dragon_frame(), 45, 54.5)
    if rank == 6:
        return glyph("發", 45, 55, 75, GREEN, weight=1.2)
    return glyph("中", 45, 55, 84, RED, weight=2.6)


def white_dragon_frame() -> str:
    inner = "M-13-31H13V-24H20V24H13V31H-13V24H-20V-24H-13Z"
    studs = (
        place(shape("M-1.7-1.7H1.7V1.7H-1.7Z", BLUE), x, y) for x in (-19, 19) for y in (-30, 30)
    )
    return (
        rect(-27, -38, 54, 76, 4, "none", stroke=BLUE, stroke_width=5)
        + line(inner, BLUE, 2.2)
        + "".join(studs)
    )
