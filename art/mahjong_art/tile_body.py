"""The tile itself: a slab of ivory on a slab of amber, seen from a little below."""

from mahjong_art.svg import around, circle, line, place, rect, shape, vertical_gradient

TILE_WIDTH = 90
TILE_HEIGHT = 120
FACE_HEIGHT = 109
_CORNER = 10


def _slab(bottom: float, fill: str) -> str:
    # Each slab starts just above the next, so that no dark fringe shows round the top one.
    return rect(0, bottom - 40, TILE_WIDTH, 40, _CORNER, fill)


def _top(name: str, lit: str, shaded: str, surface: dict[float, str]) -> str:
    """The upper surface, inside a bevel that catches the light from above."""
    return (
        vertical_gradient(f"{name}-bevel", 0, FACE_HEIGHT, {0: lit, 1: shaded})
        + vertical_gradient(name, 0, FACE_HEIGHT, surface)
        + rect(0, 0, TILE_WIDTH, FACE_HEIGHT, _CORNER, f"url(#{name}-bevel)")
        + rect(2, 2.2, TILE_WIDTH - 4, FACE_HEIGHT - 4.2, _CORNER - 2, f"url(#{name})")
        + line("M4 103Q6 107.6 12 107.6H78Q84 107.6 86 103", lit, 0.9, opacity=0.7)
    )


def face_up() -> str:
    """A blank tile, for a face to be drawn on."""
    return (
        vertical_gradient("amber-side", 106, 120, {0: "#b9701a", 0.6: "#e39b2d", 1: "#a85f12"})
        + _slab(TILE_HEIGHT, "url(#amber-side)")
        + _slab(114, "#8f5a1c")
        + _slab(113.4, "#d3c4a0")
        + _top("ivory", "#ffffff", "#e0d2b0", {0: "#fffcf2", 0.55: "#fbf5e4", 1: "#f3e9cf"})
    )


def face_down() -> str:
    return (
        vertical_gradient("ivory-side", 106, 120, {0: "#c9b993", 0.6: "#eee3c6", 1: "#bfae86"})
        + _slab(TILE_HEIGHT, "url(#ivory-side)")
        + _slab(114, "#a65f12")
        + _top("amber", "#ffd98a", "#bd731a", {0: "#f0b348", 0.55: "#e39d30", 1: "#d48822"})
        + place(_engraving("#ffdc94"), TILE_WIDTH / 2, FACE_HEIGHT / 2 + 0.8)
        + place(_engraving("#ad6614"), TILE_WIDTH / 2, FACE_HEIGHT / 2)
    )


def _engraving(colour: str) -> str:
    border = "M-29-45H29Q29-39 35-39V39Q29 39 29 45H-29Q-29 39-35 39V-39Q-29-39-29-45Z"
    return (
        line(border, colour, 1.3)
        + around(line("M0-6C-10-13-7-20 0-26C7-20 10-13 0-6Z", colour, 1.5), 4)
        + around(shape("M0-10Q-4-16 0-22Q4-16 0-10Z", colour), 4, start=45)
        + circle(0, 0, 3, colour)
    )
