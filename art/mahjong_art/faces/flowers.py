"""The four flowers: plum, orchid, chrysanthemum and bamboo."""

from mahjong_art.faces.bonus import flower_tile
from mahjong_art.faces.lettering import glyph
from mahjong_art.palette import DARK_BROWN, GOLD, GREEN, LEAF, ORANGE, RED, ROSE, WHITE
from mahjong_art.svg import around, circle, line, mirrored, place, shape

_PURPLE = "#7a3bb0"


def flower_face(number: int) -> str:
    character, draw = _FLOWERS[number - 1]
    return flower_tile(number, draw() + glyph(character, 68, 21, 27, ROSE, weight=0.5))


def _plum() -> str:
    blossom = (
        around(circle(0, -7.4, 6.2, RED, stroke=WHITE, stroke_width=0.8), 5)
        + circle(0, 0, 5, RED)
        + around(line("M0 0V-5", WHITE, 0.8) + circle(0, -5.6, 1, GOLD), 5)
        + circle(0, 0, 2.3, GOLD)
    )
    buds = ((46, 36), (78, 47), (13, 49), (77, 94))
    return (
        line("M17 98L30 84L45 77L58 60", DARK_BROWN, 5.5)
        + line("M58 60L77 48M33 82L27 62L14 50M45 77L62 88L76 94M54 64L46 38", DARK_BROWN, 2.8)
        + "".join(circle(x, y, 3.4, RED) for x, y in buds)
        + place(blossom, 58, 57, 1.15, turn=12)
        + place(blossom, 27, 63, 0.95, turn=-20)
        + place(blossom, 58, 87, 0.9, turn=30)
    )


def _orchid() -> str:
    blades = (
        "M43 100Q28 66 9 72Q26 72 38 100Z",
        "M44 100Q60 66 82 76Q62 73 49 100Z",
        "M41 100Q34 62 13 44Q29 66 37 100Z",
        "M46 100Q62 84 78 94Q62 88 51 100Z",
        "M40 100Q26 84 12 92Q25 88 35 100Z",
    )
    sepal = shape("M0 0C-7-8-5-17 0-23C5-17 7-8 0 0Z", "#a468d4")
    petal = shape("M0 0C4-12 16-14 23-6C18 3 8 5 0 0Z", _PURPLE, stroke=WHITE, stroke_width=0.8)
    lip = shape("M0-2C9 2 8 12 0 15C-8 12-9 2 0-2Z", ROSE, stroke=WHITE, stroke_width=1)
    bloom = around(sepal, 3) + mirrored(petal) + lip + circle(0, 0, 3.2, GOLD)
    return (
        "".join(shape(blade, GREEN, stroke=GREEN, stroke_width=1) for blade in blades)
        + line("M43 99Q42 80 49 60", LEAF, 2.6)
        + place(bloom, 49, 56, 1.08, turn=-8)
    )


def _chrysanthemum() -> str:
    def petals(length: float, colour: str, count: int, start: float) -> str:
        petal = shape("M0 0C-4-10-5-24 0-24C5-24 4-10 0 0Z", colour, stroke="#a8480a")
        return around(place(petal, scale=length / 24), count, start)

    leaf = shape("M0 0Q2-9 9-8Q12-14 18-10Q25-12 29-6Q25 0 19-1Q15 5 10 1Q5 4 0 0Z", GREEN)
    head = petals(26, ORANGE, 16, 0) + petals(19, "#f6a91c", 13, 9) + petals(11, "#ffd84d", 9, 0)
    return (
        line("M45 80V99", GREEN, 3.2)
        + place(mirrored(leaf), 45, 98, 1.08)
        + place(head + circle(0, 0, 3.6, "#a8480a"), 45, 60)
    )


def _bamboo() -> str:
    leaf = shape("M0 0Q-6.5 11 0 29Q6.5 11 0 0Z", GREEN)
    spray = "".join(place(leaf, turn=turn) for turn in (-42, 0, 40))
    return (
        line("M37 97L38 82M38.4 75L40 59M40.6 52L43 36", LEAF, 7, stroke_linecap="square")
        + line("M32.5 78.2L44 78.8M34.6 55L46 56M38 32L49 33.4", GREEN, 2.6)
        + line("M45 55L55 48M33 78L27 62M44 79L56 77", GREEN, 1.6)
        + place(spray, 54, 48, 0.98, turn=-58)
        + place(spray, 29, 62, 0.8, turn=42)
        + place(spray, 55, 77, 0.82, turn=-42)
    )


_FLOWERS = (("梅", _plum), ("蘭", _orchid), ("菊", _chrysanthemum), ("竹", _bamboo))
