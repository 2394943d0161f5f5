"""Tiles in a player's words."""

from mahjong_engine.tiles import HONOURS, Tile

SUIT_NAMES = {"m": "characters", "p": "circles", "s": "bamboo"}
_WINDS = ("East", "South", "West", "North")
_DRAGONS = ("White Dragon", "Green Dragon", "Red Dragon")
HONOUR_NAMES = dict(zip(HONOURS, _WINDS + _DRAGONS, strict=True))


def face_name(face: Tile) -> str:
    """
    >>> face_name("5p"), face_name("7z")
    ('5 circles', 'Red Dragon')
    """
    return HONOUR_NAMES.get(face) or f"{face[0]} {SUIT_NAMES[face[1]]}"
