"""The American suit of circles: the spiked seed pods of the sweet gum tree."""

from mahjong_art.faces.circles import ARRANGEMENTS
from mahjong_art.faces.lettering import corner_index
from mahjong_art.palette import BLUE, BROWN, DARK_BROWN, GREEN, LEAF, RED
from mahjong_art.svg import around, circle, ellipse, line, place, shape

# A pod's husk and the rims of its seed holes, by the colour of the circle that it stands for.
_PAINTS = {BLUE: (BROWN, "#c48f52"), RED: ("#b8480f", "#f5b061")}


def sweet_gum_face(rank: int) -> str:
    index = corner_index(str(rank), BLUE)
    if rank == 1:
        return index + _twig() + place(_large_pod(BLUE), 42, 74, 2.75)
    radius, spots = ARRANGEMENTS[rank]
    pod = _large_pod if radius > 15 else _small_pod
    return index + "".join(place(pod(colour), x, y, radius / 10) for x, y, colour in spots)


def _hole(distance: float, size: float, rim: str) -> str:
    return ellipse(0, -distance, size * 1.15, size, DARK_BROWN, stroke=rim, stroke_width=size / 2)


def _small_pod(colour: str) -> str:
    husk, rim = _PAINTS[colour]
    return (
        around(shape("M-1.9-6.4L0-10.3L1.9-6.4Z", husk), 14)
        + circle(0, 0, 7.3, husk)
        + around(_hole(4.3, 1.4, rim), 6)
        + _hole(0, 1.5, rim)
    )


def _large_pod(colour: str) -> str:
    husk, rim = _PAINTS[colour]
    return (
        around(shape("M-1.3-7Q-.3-8.4 .3-10.5Q.5-8.4 1.3-7Z", husk), 22)
        + circle(0, 0, 7.7, husk)
        + around(_hole(6.1, 0.85, rim), 11)
        + around(_hole(3.3, 1.15, rim), 6, start=15)
        + around(shape("M-.5-4.2L0-6.2L.5-4.2Z", rim), 6, start=45)
        + _hole(0, 1.25, rim)
    )


def _twig() -> str:
    """The stalk, and the tree's star of a leaf."""
    lobe = shape("M0 2C-8-5-5-12 0-21C5-12 8-5 0 2Z", GREEN)
    turns = (-112, -56, 0, 56, 112)
    leaf = "".join(
        place(part, turn=turn) for part in (lobe, line("M0 0V-14", LEAF, 1)) for turn in turns
    )
    return line("M42 56Q40 34 35 22M39 35Q50 38 62 28", BROWN, 2.4) + place(leaf, 63, 27, turn=38)
