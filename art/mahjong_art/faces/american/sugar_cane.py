"""The American suit of bamboo: purple sugar cane, with close joints and long blades."""

from mahjong_art.faces.bamboo import ARRANGEMENTS
from mahjong_art.faces.lettering import corner_index
from mahjong_art.palette import GREEN, LEAF, RED
from mahjong_art.svg import line, place, rect, shape

# A cane's rind and its shine, by the colour of the bamboo that it stands for.
_PAINTS = {GREEN: ("#64234f", "#a85c8d"), RED: ("#c98a12", "#f3cd62")}
_JOINT = "#f1e0ae"
_JOINT_SPACING = 8.5
_ROOM_FOR_TWO_BLADES = 28
_SOIL = "#8a5a2b"


def sugar_cane_face(rank: int) -> str:
    index = corner_index(str(rank), GREEN)
    if rank == 1:
        return index + _plant()
    if rank == 8:
        spots = [(x, y) for x in (15, 34, 53, 72) for y in (47, 84.5)]
        return index + "".join(place(_cane(28, GREEN), x, y, 1.1) for x, y in spots)
    length, thickness, sticks = ARRANGEMENTS[rank]
    return index + "".join(
        place(_cane(length / thickness, colour), x, y, thickness) for x, y, colour in sticks
    )


def _stalk(top: float, bottom: float, colour: str) -> str:
    rind, shine = _PAINTS[colour]
    count = max(2, round((bottom - top) / _JOINT_SPACING))
    length = (bottom - top) / count
    return rect(-3.5, top + 1, 7, bottom - top - 2, 0, _JOINT) + "".join(
        rect(-4.2, y + 0.55, 8.4, length - 1.1, 1.7, rind)
        + line(f"M-1.8 {y + 2.2:g}v{length - 4.4:g}", shine, 1.3)
        for y in (top + step * length for step in range(count))
    )


def _cane(length: float, colour: str) -> str:
    """A cut length about the origin, leaning a little. A short one has room for one blade only."""
    end = length / 2 - 1
    blade = "M0 0C1-6 3-11 7.4-14C7-8 5.6-2 0 3Z"
    blades = place(shape(blade, GREEN), 2.5, 14 - end)
    if length > _ROOM_FOR_TWO_BLADES:
        blades += place(shape(blade, LEAF, transform="scale(-1 1)"), -2.5, end - 6, 0.85)
    return place(blades + _stalk(-end, end, colour), turn=5)


def _plant() -> str:
    upright = "M-1.5 2C-3-8 2-17 12-20C5-14 3-8 3 2Z"
    arching = "M0 2C2-14 15-19 22-5C14-12 7-9 3 4Z"
    blades = (
        place(shape(arching, GREEN), 1, -14)
        + place(shape(arching, GREEN, transform="scale(-1 1)"), -1, -23)
        + place(shape(arching, LEAF), 1, -33, 0.85)
        + place(shape(upright, LEAF, transform="scale(-.9 .8)"), 0, -41)
        + place(shape(upright, GREEN), -0.5, -41)
    )
    soil = shape("M20 102Q43 92 66 102Z", _SOIL, stroke=_SOIL, stroke_width=1.5)
    return place(blades + _stalk(-42, 0, GREEN), 42, 99, 1.5, turn=6) + soil
