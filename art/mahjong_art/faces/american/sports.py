"""The American seasons: baseball, football, basketball and hockey."""

from mahjong_art.faces.bonus import season_tile
from mahjong_art.palette import BROWN, DARK_BROWN, INK, ORANGE, RED, WHITE
from mahjong_art.svg import circle, ellipse, line, mirrored, place, rect, shape

_WOOD = "#d9a05b"


def sport_face(number: int) -> str:
    return season_tile(number, (_baseball, _football, _basketball, _hockey)[number - 1]())


def _baseball() -> str:
    seam = line("M17-21Q4 0 17 21", RED, 1.7) + line(
        "M11-18L17-15M8.4-11L15-9M7.4-3.6L14-3M7.4 3.6L14 3M8.4 11L15 9M11 18L17 15", RED, 1.9
    )
    ball = circle(0, 0, 27.5, WHITE, stroke=INK, stroke_width=1.8) + mirrored(seam)
    bat = "M-7-46Q0-53 7-46C7-20 3-4 2.6 42H5V47H-5V42H-2.6C-3-4-7-20-7-46Z"
    return place(shape(bat, _WOOD, stroke=BROWN, stroke_width=1.4), 44, 55, turn=35) + place(
        ball, 56, 74, 0.88, turn=20
    )


def _football() -> str:
    outline = "M0-41C15-35 24-18 24 0C24 18 15 35 0 41C-15 35-24 18-24 0C-24-18-15-35 0-41Z"
    ball = (
        shape(outline, "#8f4519")
        + line("M-14-27Q0-23 14-27M-14 27Q0 23 14 27", WHITE, 4.2, stroke_linecap="butt")
        + line(outline, DARK_BROWN, 2)
        + line("M0-16V16M-6-12H6M-6-4H6M-6 4H6M-6 12H6", WHITE, 2.8)
    )
    return place(ball, 46, 61, turn=40)


def _basketball() -> str:
    seams = line("M0-31V31M-31 0H31", DARK_BROWN, 2.3) + mirrored(
        line("M21-22.6Q6 0 21 22.6", DARK_BROWN, 2.3)
    )
    ball = circle(0, 0, 31, ORANGE, stroke=DARK_BROWN, stroke_width=2.3) + seams
    return place(ball, 47, 64, turn=18)


def _hockey() -> str:
    outline = "M-27-30L-21-33L12 22Q14 25 18 25H33Q38 31 33 37H14Q8 37 5 30Z"
    stick = (
        shape(outline, _WOOD, stroke=BROWN, stroke_width=1.4)
        + rect(18, 25, 11, 12, 0, WHITE, stroke=BROWN, stroke_width=1)
        + line("M-23.5-30.6L-17-19", RED, 7.6, stroke_linecap="butt")
    )
    puck = (
        ellipse(0, 7, 14, 6, INK)
        + rect(-14, 0, 28, 7, 0, INK)
        + ellipse(0, 0, 14, 6, "#4a5468", stroke=INK, stroke_width=1)
    )
    return place(mirrored(stick), 45, 67, 0.9) + place(puck, 57, 18, 1.1)
