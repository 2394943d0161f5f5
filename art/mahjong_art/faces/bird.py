"""The one of bamboo: a long-tailed bird on a cane."""

from mahjong_art.palette import BLUE, GOLD, GREEN, INK, IVORY, LEAF, RED
from mahjong_art.svg import circle, line, place, shape


def bird() -> str:
    return _perch() + _tail() + _body() + _wing() + _head()


def _perch() -> str:
    leaf = shape("M0 0Q-5.5 8 0 20Q5.5 8 0 0Z", LEAF)
    return (
        place(leaf, 69, 79, turn=-24)
        + place(leaf, 68, 79, 1.05, turn=14)
        + line("M51 79.6L66 77.2M71.5 76.3L80 75", GREEN, 4.6)
        + line("M68.3 73.6L69.3 80", GREEN, 2)
        + line("M53 64L55 76.5M52 77.4L58 76.4M59 62L61.5 75.4M60 76L64.5 75.2", RED, 1.7)
    )


def _tail() -> str:
    plume = (
        shape(
            "M0 0C-2 14-7 27-6.4 35Q-5.5 42 0 46Q5.5 42 6.4 35C7 27 2 14 0 0Z",
            GREEN,
            stroke=IVORY,
            stroke_width=1,
        )
        + line("M0 10V29", LEAF, 1.1)
        + circle(0, 35.5, 4, GOLD)
        + circle(0, 35.5, 2.3, BLUE)
    )
    fan = ((72, 0.82), (2, 0.98), (50, 0.95), (26, 1.06))
    return "".join(place(plume, 44, 58, scale, turn) for turn, scale in fan)


def _body() -> str:
    outline = "M55 26C54 37 42 41 37 62C44 70 62 70 69 56C74 46 68 38 69 27Z"
    breast = "M68.6 35C69.5 42 73 48 69 56C65 64 57 67.5 50 67.5C60 60 65 50 64 39Q66 36 68.6 35Z"
    return shape(outline, GREEN) + shape(breast, RED)


def _wing() -> str:
    outline = "M57 40C47 36 36 44 26 45Q29 50 34 50.5Q33 55 39 56Q40 61 46 60.5C58 60 65 45 57 40Z"
    return shape(outline, LEAF, stroke=IVORY, stroke_width=1.1) + line(
        "M35 50.5Q45 50 53 44.5M40 56Q50 55 56 48", GREEN, 1.3
    )


def _head() -> str:
    quill = line("M0 0V-10", RED, 1.2) + circle(0, -11, 2.1, RED)
    return (
        "".join(place(quill, 60, 21, turn=turn) for turn in (-62, -34, -6))
        + shape("M68 22.5Q76 23 80 28L68 29.5Z", GOLD)
        + circle(62, 26, 8, GREEN)
        + circle(64, 24.8, 2.9, IVORY)
        + circle(64.4, 24.8, 1.6, INK)
    )
