"""Tiles in a player's words."""

from collections.abc import Mapping

from mahjong_engine.tiles import HONOURS, Tile

SUIT_NAMES = {"m": "characters", "p": "circles", "s": "bamboo"}
_WINDS = ("East", "South", "West", "North")
_DRAGONS = ("White Dragon", "Green Dragon", "Red Dragon")
HONOUR_NAMES = dict(zip(HONOURS, _WINDS + _DRAGONS, strict=True))
_AMERICAN_SUITS = SUIT_NAMES | {"p": "sweet gum", "s": "sugar cane"}
_AMERICAN_HONOURS = dict(zip(HONOURS, (*_WINDS, "Eagle", "Bigfoot", "Bison"), strict=True))
_NAMES_BY_FACE_SET = {
    "traditional": (SUIT_NAMES, HONOUR_NAMES),
    "american": (_AMERICAN_SUITS, _AMERICAN_HONOURS),
}


def face_set_of(table_options: Mapping[str, object]) -> str:
    return str(table_options.get("faces", "traditional"))


def face_name(face: Tile, face_set: str = "traditional") -> str:
    """
    >>> face_name("5p"), face_name("7z")
    ('5 circles', 'Red Dragon')
    >>> face_name("5p", "american"), face_name("7z", "american")
    ('5 sweet gum', 'Bison')
    """
    suits, honours = _NAMES_BY_FACE_SET[face_set]
    return honours.get(face) or f"{face[0]} {suits[face[1]]}"
