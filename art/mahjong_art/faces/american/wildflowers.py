"""The American flowers: bluebonnet, cactus, Indian paintbrush and California poppy."""

from mahjong_art.faces.bonus import flower_tile
from mahjong_art.palette import BLUE, GOLD, GREEN, LEAF, ORANGE, RED, WHITE
from mahjong_art.svg import around, circle, ellipse, line, mirrored, place, shape


def wildflower_face(number: int) -> str:
    return flower_tile(number, (_bluebonnet, _cactus, _paintbrush, _poppy)[number - 1]())


def _bluebonnet() -> str:
    def bonnet(colour: str) -> str:
        hood = shape("M0-6C7-6 8 4 3 6H-3C-8 4-7-6 0-6Z", colour, stroke="#0e2a6b")
        return hood + ellipse(0, -1.2, 1.9, 2.6, WHITE)

    whorls = ((70, 2, 1.2), (60, 3, 1.1), (49, 3, 1.05), (39, 3, 0.88), (30, 2, 0.88))
    spike = "".join(
        place(bonnet((BLUE, "#2f63d6")[row % 2]), (step - (count - 1) / 2) * 11.5 * size, y, size)
        for row, (y, count, size) in enumerate(whorls)
        for step in range(count)
    )
    tip = "".join(
        ellipse(x, y, 3.4, 4.2, WHITE, stroke=BLUE) for x, y in ((0, 15), (-3, 21.5), (3, 21.5))
    )
    leaf = around(shape("M0 0Q-5-8 0-12Q5-8 0 0Z", GREEN), 5)
    stems = line("M0 60V99", GREEN, 3) + mirrored(line("M0 98L19 89", GREEN, 2))
    return place(stems + mirrored(place(leaf, 19, 89)) + tip + spike, 50)


def _cactus() -> str:
    arms = "M48 74H35Q27 74 27 66V50M48 63H62Q70 63 70 55V38"
    bloom = around(circle(0, -3.8, 3, GOLD), 6) + circle(0, 0, 2.6, RED)
    return (
        line(arms, GREEN, 11.5)
        + line("M48 27V90", GREEN, 17)
        + line("M45 26V92M51 26V92M39 74H35Q27 74 27 66V50M57 63H62Q70 63 70 55V38", "#6cc17a", 1.5)
        + shape("M13 100Q45 84 78 100Z", "#d9a05b", stroke="#d9a05b", stroke_width=2)
        + place(bloom, 48, 17)
        + place(bloom, 70, 31, 0.8)
    )


def _paintbrush() -> str:
    """A brush of upright bracts, green at the base and dipped in scarlet."""

    def bract(colour: str) -> str:
        outline = "M0 0C-3-7-7-13-7-22L-3.2-18L0-26L3.2-18L7-22C7-13 3-7 0 0Z"
        foot = shape("M0 1L-3.6-7.5L0-10L3.6-7.5Z", LEAF)
        return shape(outline, colour, stroke="#8c1018", stroke_width=0.9) + foot

    tiers = [(35, 0, "#f4552e"), (43, 20, RED), (49, 0, "#f4552e"), (57, 31, RED)]
    tiers += [(63, 0, "#f4552e"), (71, 42, RED), (77, 0, "#f4552e")]
    brush = "".join(mirrored(place(bract(colour), 1, y, turn=turn)) for y, turn, colour in tiers)
    leaves = shape("M0 98Q12 82 28 79Q16 89 0 100ZM0 87Q10 75 24 71Q13 81 0 89Z", GREEN)
    return place(line("M0 70V99", GREEN, 3.2) + mirrored(leaves) + brush, 51)


def _poppy() -> str:
    edge = "#b8480f"
    cup = (
        shape("M0 0L-24-30C-18-43 18-43 24-30Z", "#d95f08", stroke=edge)
        + "".join(place(line("M0-14V-30", "#ffe066", 1.8), turn=t) for t in (-20, -7, 7, 20))
        + mirrored(shape("M0 0C16-2 28-14 31-31C22-36 12-31 6-22Z", ORANGE, stroke=edge))
        + shape("M0 0C-12-4-19-14-19-22Q0-31 19-22C19-14 12-4 0 0Z", "#ffa51f", stroke=edge)
        + line("M0-4V-15M-4-5L-8-14M4-5L8-14", ORANGE, 1.4)
        + ellipse(0, 1, 5.5, 2.2, RED)
    )
    frond = line("M0 0V-24M0-7L-7-14M0-7L7-14M0-14L-5-21M0-14L5-21", "#2f8a6b", 2.2)
    return (
        line("M45 75Q43 88 45 99", GREEN, 3)
        + place(frond, 43, 99, 1.15, turn=-66)
        + place(frond, 47, 99, 1.15, turn=66)
        + place(cup, 45, 75, 1.04, turn=7)
    )
