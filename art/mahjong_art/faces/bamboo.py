"""The suit of bamboo: jointed sticks, and a bird for the one."""

from mahjong_art.faces.bird import bird
from mahjong_art.faces.lettering import corner_index
from mahjong_art.palette import GREEN, IVORY, RED
from mahjong_art.svg import line, place, rect, shape

_Spot = tuple[float, float, str]


def _green(columns: tuple[float, ...], rows: tuple[float, ...]) -> list[_Spot]:
    return [(x, y, GREEN) for x in columns for y in rows]


# Each rank's stick length and thickness, and where its sticks go.
_ARRANGEMENTS: dict[int, tuple[float, float, list[_Spot]]] = {
    2: (41, 1.25, _green((45,), (35, 80))),
    3: (41, 1.25, _green((45,), (35,)) + _green((27, 63), (80,))),
    4: (35, 1.2, _green((29, 61), (46, 84))),
    5: (35, 1.15, [*_green((22, 68), (46.5, 84)), (45, 65, RED)]),
    6: (35, 1.15, _green((22, 45, 68), (46.5, 84))),
    7: (27, 1.05, [(45, 28, RED), *_green((23, 45, 67), (58, 88))]),
    9: (23, 1, _green((23, 67), (40.5, 65.5, 90.5)) + [(45, y, RED) for y in (40.5, 65.5, 90.5)]),
}


def bamboo_face(rank: int) -> str:
    index = corner_index(str(rank), GREEN)
    if rank == 1:
        return index + bird()
    if rank == 8:
        return index + place(_zigzag(), 45, 46.5, turn=180) + place(_zigzag(), 45, 84.5)
    length, thickness, spots = _ARRANGEMENTS[rank]
    return index + "".join(
        place(_stick(length / thickness, colour), x, y, thickness) for x, y, colour in spots
    )


def _stick(length: float, colour: str) -> str:
    """Two waisted lengths of cane between three joints, upright about the origin."""
    reach = length / 2 - 1.7
    cane = shape(f"M-5 0Q-2 {reach / 2:g}-5 {reach:g}H5Q2 {reach / 2:g} 5 0Z", colour)
    shine = line(f"M0 3.2V{reach - 3.2:g}", IVORY, 1.4)
    joints = "".join(rect(-6, y - 1.7, 12, 3.4, 1.7, colour) for y in (-reach, 0, reach))
    return cane + shine + place(cane + shine, y=-reach) + joints


def _zigzag() -> str:
    """Four sticks in the shape of an M."""
    upright = _stick(35, GREEN)
    leaning = _stick(35, GREEN)
    return (
        place(leaning, -11, -1, 0.92, turn=-36)
        + place(leaning, 11, -1, 0.92, turn=36)
        + place(upright, -28)
        + place(upright, 28)
    )
