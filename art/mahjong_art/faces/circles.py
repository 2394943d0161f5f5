"""The suit of circles: rosettes in the Japanese blue and red, which leaves green to bamboo."""

from mahjong_art.faces.lettering import corner_index
from mahjong_art.palette import BLUE, GOLD, GREEN, IVORY, RED
from mahjong_art.svg import around, circle, place, shape

_Spot = tuple[float, float, str]


def _rows(columns: tuple[float, ...], *rows: tuple[float, str]) -> list[_Spot]:
    return [(x, y, colour) for y, colour in rows for x in columns]


# Each rank's radius, and where its circles go.
ARRANGEMENTS: dict[int, tuple[float, list[_Spot]]] = {
    2: (19.5, [(45, 38, BLUE), (45, 80, BLUE)]),
    3: (14, [(23.5, 43, BLUE), (45, 65, RED), (66.5, 87, BLUE)]),
    4: (16, _rows((27, 63), (47, BLUE), (84, BLUE))),
    5: (13.6, [*_rows((23.5, 66.5), (43.5, BLUE), (87.5, BLUE)), (45, 65.5, RED)]),
    6: (12, _rows((32, 58), (38, BLUE), (65.5, RED), (90.5, RED))),
    7: (
        10.2,
        [
            (23, 38.5, BLUE),
            (45, 43.5, BLUE),
            (67, 48.5, BLUE),
            *_rows((33, 57), (70.5, RED), (92.3, RED)),
        ],
    ),
    8: (9.8, _rows((34, 56), (31, BLUE), (51.6, BLUE), (72.2, BLUE), (92.8, BLUE))),
    9: (11.2, _rows((21, 45, 69), (41, BLUE), (65.5, RED), (90, BLUE))),
}


def circle_face(rank: int) -> str:
    index = corner_index(str(rank), BLUE)
    if rank == 1:
        return index + place(_medallion(), 45, 63)
    radius, spots = ARRANGEMENTS[rank]
    rosette = _large_rosette if radius > 13 else _small_rosette
    return index + "".join(place(rosette(colour), x, y, radius / 10) for x, y, colour in spots)


def _rings(*rings: tuple[float, str]) -> str:
    return "".join(circle(0, 0, radius, colour) for radius, colour in rings)


def _small_rosette(colour: str) -> str:
    return (
        _rings((10, colour), (7.5, IVORY))
        + around(circle(0, -4, 2.35, colour), 6)
        + _rings((3.6, colour), (1.6, IVORY))
    )


def _large_rosette(colour: str) -> str:
    petal = shape("M0-2.5C-2-4-1.5-5.6 0-6.4C1.5-5.6 2-4 0-2.5Z", IVORY)
    return (
        _rings((10, colour), (8.1, IVORY), (7.1, colour)) + around(petal, 8) + _rings((1.5, IVORY))
    )


def _medallion() -> str:
    petal = shape("M0-12C-6-16-4.5-21 0-24C4.5-21 6-16 0-12Z", IVORY)
    return (
        around(circle(0, -30.5, 5, BLUE), 20)
        + _rings((32, BLUE))
        + around(circle(0, -31, 1.6, IVORY), 20)
        + _rings((27.3, IVORY), (25.6, BLUE))
        + around(petal, 10)
        + around(circle(0, -18, 1.7, GREEN), 10)
        + around(circle(0, -22.6, 1.3, GOLD), 10, start=18)
        + _rings((13, IVORY), (11.4, RED))
        + around(circle(0, -5.8, 2.9, IVORY), 5)
        + _rings((3.6, RED), (2.3, GOLD))
    )
