"""Whole tiles, as SVG documents."""

from mahjong_art.faces import CLASSIC_FACES, FACE_SETS, FaceSet
from mahjong_art.svg import document, place
from mahjong_art.tile_body import TILE_HEIGHT, TILE_WIDTH, face_down, face_up

TILE_CODES = tuple(CLASSIC_FACES)


def tile_svg(code: str, faces: FaceSet = "traditional") -> str:
    """The face-up tile for a code such as `5p`."""
    if code not in CLASSIC_FACES:
        raise ValueError(f"no tile has the code {code!r}")
    if faces not in FACE_SETS:
        raise ValueError(f"no set of faces is called {faces!r}")
    return document(TILE_WIDTH, TILE_HEIGHT, face_up() + FACE_SETS[faces][code]())


def back_svg() -> str:
    """A face-down tile."""
    return document(TILE_WIDTH, TILE_HEIGHT, face_down())


def icon_svg() -> str:
    """The red dragon, tilted, on a transparent square."""
    tile = place(face_up() + CLASSIC_FACES["7z"](), -TILE_WIDTH / 2, -TILE_HEIGHT / 2)
    return document(128, 128, place(tile, 64, 64, scale=0.96, turn=-8))
