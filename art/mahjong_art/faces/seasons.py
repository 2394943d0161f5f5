"""The four seasons: a seedling in the rain, the sun, a maple leaf and a snowflake."""

from mahjong_art.faces.bonus import season_tile
from mahjong_art.faces.lettering import glyph
from mahjong_art.palette import BLUE, BROWN, GREEN, LEAF, ORANGE, TEAL, WHITE
from mahjong_art.svg import around, circle, line, mirrored, place, shape


def season_face(number: int) -> str:
    character, draw = _SEASONS[number - 1]
    return season_tile(number, draw() + glyph(character, 68, 21, 27, TEAL, weight=0.6))


def _spring() -> str:
    drop = shape("M0-6C5 1 4 4.5 0 4.5C-4 4.5-5 1 0-6Z", "#3d9ad1")
    return (
        "".join(place(drop, x, y) for x, y in ((42, 30), (21, 43), (39, 46), (72, 78)))
        + line("M45 92Q43 76 48 66M45 80Q43 74 38 71", GREEN, 3.6)
        + shape("M47 68C44 50 58 41 78 43C79 61 66 73 47 68Z", LEAF)
        + shape("M42 74C41 59 28 53 12 57C13 72 26 80 42 74Z", GREEN)
        + line("M48 67Q58 55 70 50", GREEN, 1.6)
        + line("M39 72Q30 64 21 62", LEAF, 1.6)
        + shape("M19 99Q45 79 71 99Z", BROWN, stroke=BROWN, stroke_width=2)
    )


def _summer() -> str:
    ray = shape("M-4.6-20L0-31L4.6-20Z", ORANGE, stroke=ORANGE, stroke_width=1.4)
    disc = circle(0, 0, 17, "#f7b51e") + circle(0, 0, 12.5, "#ffd23f")
    return place(around(ray, 12) + disc, 45, 67)


def _autumn() -> str:
    half = "M0-34L6-22L12-25L10-7L19-16L21-10L31-12L27-1L32 2L16 14L18 20L0 17Z"
    veins = line("M0 30V-22M0 13L21-3M0 14L12 16", "#7d2410", 1.7)
    leaf = mirrored(shape(half, "#d9480f", stroke="#d9480f", stroke_width=1.5) + veins)
    return place(leaf + line("M0 18V31", "#7d2410", 3), 44, 68, 0.98, turn=-10)


def _winter() -> str:
    arm = "M0 0V-29M-7.5-26L0-19.5L7.5-26M-6-15.5L0-10L6-15.5"
    flake = around(line(arm, WHITE, 7), 6) + around(line(arm, BLUE, 3.3), 6)
    return place(flake + circle(0, 0, 2.4, WHITE), 45, 67)


_SEASONS = (("春", _spring), ("夏", _summer), ("秋", _autumn), ("冬", _winter))
