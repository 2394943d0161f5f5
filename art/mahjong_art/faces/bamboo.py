"""The suit of bamboo: jointed sticks, and a bird for the one."""

from mahjong_art.faces.bird import bird
from mahjong_art.faces.lettering import corner_index
from mahjong_art.palette import GREEN, IVORY, RED
from mahjong_art.svg import around, line, place, rect, shape

_Spot = tuple[float, float, str]


def _green(columns: tuple[float, ...], rows: tuple[float, ...]) -> list[_Spot]:
    return [(x, y, GREEN) for x in columns for y in rows]


# Each rank's stick length and thickness, and where its sticks go.
ARRANGEMENTS: dict[int, tuple[float, float, list[_Spot]]] = {
    2: (41, 1.25, _green((45,), (35, 80))),
    3: (41, 1.25, _green((45,), (35,)) + _green((27, 63), (80,))),
    4: (35, 1.2, _green((29, 61), (47, 84.5))),
    5: (35, 1.15, [*_green((22, 68), (47, 84.5)), (45, 65.5, RED)]),
    6: (35, 1.15, _green((22, 45, 68), (47, 84.5))),
    7: (27, 1.05, [(45, 28, RED), *_green((23, 45, 67), (58, 88))]),
    9: (23, 1, _green((23, 67), (40.5, 65.5, 90.5)) + [(45, y, RED) for y in (40.5, 65.5, 90.5)]),
}


def bamboo_face(rank: int) -> str:
    index = corner_index(str(rank), GREEN)
    if rank == 1:
        return index + bird()
    if rank == 8:
        return index + place(_zigzag(), 45, 47, turn=180) + place(_zigzag(), 45, 84.5)
    length, thickness, spots = ARRANGEMENTS[rank]
    return index + "".join(
        place(_stick(length / thickness, colour), x, y, thickness) for x, y, colour in spots
    )


def _stick(length: float, colour: str) -> str:
    """Two lengths of cane, flared at their joints, upright about the origin."""
    end = length / 2 - 1
    waist, rim, dome = end / 2, end - 0.6, end + 1.6
    outline = f"M-5.4 1.2Q-2.6 {waist:g}-5.4 {rim:g}Q0 {dome:g} 5.4 {rim:g}Q2.6 {waist:g} 5.4 1.2Z"
    cane = shape(outline, colour, stroke=colour, stroke_width=1.2)
    groove = line(f"M0 4.2V{end - 2.6:g}", IVORY, 1.7, opacity=0.85)
    joint = rect(-6.9, -1.7, 13.8, 3.4, 1.7, colour, stroke=IVORY, stroke_width=0.7)
    return around(cane + groove, 2) + joint


def _zigzag() -> str:
    """Four sticks in the shape of an M."""
    upright = _stick(38, GREEN)
    leaning = _stick(39, GREEN)
    return (
        place(leaning, -12, 0, 0.85, turn=-33)
        + place(leaning, 12, 0, 0.85, turn=33)
        + place(upright, -30, 0, 0.92)
        + place(upright, 30, 0, 0.92)
    )
