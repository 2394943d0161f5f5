"""What is painted on the tiles. A face set maps each code to the function that draws it."""

from collections.abc import Callable, Mapping
from functools import partial

from mahjong_art.faces.bamboo import bamboo_face
from mahjong_art.faces.characters import character_face
from mahjong_art.faces.circles import circle_face
from mahjong_art.faces.honours import honour_face

__all__ = ["CLASSIC_FACES"]

_SUITS = (
    ("m", 9, character_face),
    ("p", 9, circle_face),
    ("s", 9, bamboo_face),
    ("z", 7, honour_face),
)

CLASSIC_FACES: Mapping[str, Callable[[], str]] = {
    f"{rank}{suit}": partial(draw, rank)
    for suit, ranks, draw in _SUITS
    for rank in range(1, ranks + 1)
}
