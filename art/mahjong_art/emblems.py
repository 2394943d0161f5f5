"""The seal, the ticket and the medals, each as an SVG document 100 units square."""

from typing import NamedTuple

from mahjong_art.faces.lettering import glyph
from mahjong_art.palette import IVORY, RED
from mahjong_art.svg import (
    around,
    circle,
    document,
    line,
    mirrored,
    place,
    shape,
    vertical_gradient,
)

_SIZE = 100
_CINNABAR = "#c4271f"
_STAR = "M0-10L2.9-4L9.5-3.1L4.8 1.5L5.9 8.1L0 5L-5.9 8.1L-4.8 1.5L-9.5-3.1L-2.9-4Z"


class _MedalDesign(NamedTuple):
    lit: str
    metal: str
    shaded: str
    ribbon: str
    stars: tuple[tuple[float, float, float], ...]
    """Places and sizes. Their number tells the tiers apart without colour."""


_MEDALS = {
    "bronze": _MedalDesign("#f0b98a", "#c47a3f", "#6f3a14", "#2fa89a", ((0, 0.5, 1.7),)),
    "silver": _MedalDesign(
        "#ffffff", "#bcc5d1", "#566174", "#3c78dc", ((-10, 0.5, 1.05), (10, 0.5, 1.05))
    ),
    "gold": _MedalDesign(
        "#fff0a8", "#eeb52f", "#8f5a0a", RED, ((0, -9, 0.95), (-9.5, 7, 0.95), (9.5, 7, 0.95))
    ),
    "legendary": _MedalDesign("#f0dcff", "#a566e8", "#44197d", "#e5a52c", ()),
}
MEDAL_TIERS = tuple(_MEDALS)


def seal_svg() -> str:
    """A stamp in red ink with 合, “to match”, carved out of it."""
    stone = (
        "M13 5L34 4L37 5.6L41 4L70 4.6L86 4Q95 5 95.6 13L96 38L94.4 41L96 45L95.4 72L96 86"
        "Q95 94 88 95.6L63 96L60 94.4L55 96L28 95.4L14 96L9 93L5 88L4 66L5.6 62L4 58L4.6 30L4 14"
        "Q5 6 13 5Z"
    )
    groove = (
        "M30 12H16Q12 12 12 16V47M12 52V84Q12 88 16 88H68M73 88H84Q88 88 88 84V16Q88 12 84 12H35"
    )
    dry_specks = ((21, 23, 0.9), (24, 20, 0.5), (79, 27, 0.7), (80, 76, 1), (20, 79, 0.7))
    return document(
        _SIZE,
        _SIZE,
        shape(stone, _CINNABAR)
        + line(groove, IVORY, 2)
        + glyph("合", 50, 50, 70, IVORY, weight=2.4)
        + "".join(circle(x, y, size, IVORY, opacity=0.6) for x, y, size in dry_specks),
    )


def ticket_svg() -> str:
    card = "M-39-25H39Q43-25 43-21V-8A8 8 0 0 0 43 8V21Q43 25 39 25H-39Q-43 25-43 21V8"
    card += "A8 8 0 0 0-43-8V-21Q-43-25-39-25Z"
    ticket = (
        vertical_gradient("card", -25, 25, {0: "#ffe08a", 1: "#e9a62a"})
        + shape(card, "url(#card)", stroke="#8f5a0a", stroke_width=2)
        + "".join(circle(21, y, 1.7, "#8f5a0a") for y in range(-18, 19, 6))
        + line("M-29-18H13V18H-29Z", RED, 2)
        + place(shape(_STAR, RED), -8, 1, 1.4)
    )
    return document(_SIZE, _SIZE, place(ticket, 50, 50, turn=-18))


def medal_svg(tier: str) -> str:
    if tier not in _MEDALS:
        raise ValueError(f"no medal has the tier {tier!r}")
    lit, metal, shaded, ribbon, stars = _MEDALS[tier]
    tail = shape("M-2 20L16 12L31 47L19 45L13 56Z", ribbon) + line("M8 18L19 43", IVORY, 2.6)
    if stars:
        rim = around(circle(0, -31, 5, metal), 18)
        device = "".join(place(shape(_STAR, shaded), *star) for star in stars)
    else:
        rim = around(shape("M-8-29L0-42L8-29Z", "#f7c948"), 14)
        crown = "M-14 12L-17-9L-7.5-1L0-15L7.5-1L17-9L14 12Z"
        device = shape(crown, "#ffe27a", stroke=shaded, stroke_width=1.6)
    medal = (
        vertical_gradient("rim", -32, 32, {0: lit, 1: metal})
        + vertical_gradient("field", -25, 25, {0: metal, 1: lit if stars else shaded})
        + mirrored(tail)
        + rim
        + circle(0, 0, 31.5, "url(#rim)", stroke=shaded, stroke_width=1.5)
        + circle(0, 0, 24.5, "url(#field)", stroke=shaded, stroke_width=1.2)
        + device
    )
    return document(_SIZE, _SIZE, place(medal, 50, 43))
