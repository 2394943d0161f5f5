"""What is painted on the tiles. A face set maps each code to the function that draws it."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Literal, TypeAlias

from mahjong_art.faces.american.beasts import beast_face
from mahjong_art.faces.american.sports import sport_face
from mahjong_art.faces.american.sugar_cane import sugar_cane_face
from mahjong_art.faces.american.sweet_gum import sweet_gum_face
from mahjong_art.faces.american.wildflowers import wildflower_face
from mahjong_art.faces.bamboo import bamboo_face
from mahjong_art.faces.characters import character_face
from mahjong_art.faces.circles import circle_face
from mahjong_art.faces.flowers import flower_face
from mahjong_art.faces.honours import honour_face
from mahjong_art.faces.seasons import season_face

__all__ = ["CLASSIC_FACES", "FACE_SETS", "FaceSet"]

FaceSet: TypeAlias = Literal["traditional", "american"]
_Faces: TypeAlias = Mapping[str, Callable[[], str]]


def _run(suit: str, first: int, count: int, draw: Callable[[int], str]) -> _Faces:
    """`count` faces from the code `first`. `draw` numbers them from 1."""
    return {f"{first + step}{suit}": partial(draw, step + 1) for step in range(count)}


CLASSIC_FACES: _Faces = {
    **_run("m", 1, 9, character_face),
    **_run("p", 1, 9, circle_face),
    **_run("s", 1, 9, bamboo_face),
    **_run("z", 1, 7, honour_face),
    **_run("f", 1, 4, flower_face),
    **_run("f", 5, 4, season_face),
}

_AMERICAN_FACES: _Faces = {
    **CLASSIC_FACES,
    **_run("p", 1, 9, sweet_gum_face),
    **_run("s", 1, 9, sugar_cane_face),
    **_run("z", 5, 3, beast_face),
    **_run("f", 1, 4, wildflower_face),
    **_run("f", 5, 4, sport_face),
}

FACE_SETS: Mapping[FaceSet, _Faces] = {"traditional": CLASSIC_FACES, "american": _AMERICAN_FACES}
