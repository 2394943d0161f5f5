"""The game's colours: ivory and gold on green felt."""

from typing import TypeAlias

Colour: TypeAlias = tuple[int, int, int]
Tint: TypeAlias = tuple[int, int, int, int]

FELT_CENTRE: Colour = (22, 88, 71)
FELT_EDGE: Colour = (7, 38, 32)
BAIZE: Colour = (7, 36, 30)

IVORY: Colour = (248, 243, 229)
MUTED: Colour = (163, 195, 181)
FAINT: Colour = (104, 142, 128)
GOLD: Colour = (242, 193, 92)
JADE: Colour = (112, 219, 170)
CORAL: Colour = (255, 146, 128)
FLAME: Colour = (255, 104, 84)
SKY: Colour = (90, 200, 255)
INK: Colour = (38, 28, 8)


def tint(colour: Colour, alpha: int = 255) -> Tint:
    return (*colour, alpha)


CLEAR: Tint = (0, 0, 0, 0)
CARD: Tint = (4, 26, 22, 150)
SOLID: Tint = (11, 46, 39, 255)
WELL: Tint = (2, 18, 15, 170)
HAIRLINE: Tint = (255, 255, 255, 26)
VEIL: Tint = (2, 14, 12, 170)
