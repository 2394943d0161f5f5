"""Tiles and claims in a player's words."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby

from mahjong_engine.tile_names import HONOUR_NAMES, SUIT_NAMES, face_name
from mahjong_engine.tiles import FACES, Tile

_NUMBERS = {2: "two", 3: "three", 4: "four"}


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def swap_name(move: str) -> str:
    """
    >>> swap_name("c1b1")
    'c1 with b1'
    """
    return f"{move[:2]} with {move[2:]}"


def leaving(tiles_left: int, spare_tiles: int) -> str:
    if tiles_left:
        return f"leaves {counted(tiles_left, 'tile')}"
    return "reaches the goal" if spare_tiles else "clears every tile"


def listed(items: Sequence[str]) -> str:
    return f"{', '.join(items[:-1])} and {items[-1]}" if len(items) > 1 else items[0]


def meld_name(tiles: Sequence[Tile]) -> str:
    """
    >>> meld_name(["1z"] * 3), meld_name(["5p", "4p", "3p"])
    ('a pung of East', 'a chow of 3-4-5 circles')
    """
    first = tiles[0]
    if first == tiles[1]:
        return f"a {'pung' if len(tiles) == 3 else 'kong'} of {face_name(first)}"
    return f"a chow of {ranks_of(tiles)} {SUIT_NAMES[first[1]]}"


def ranks_of(tiles: Sequence[Tile]) -> str:
    ranks = [tile[0] for tile in tiles]
    return "-".join(min(ranks, ranks[::-1]))


def suit_name(letter: str) -> str:
    return SUIT_NAMES[letter]


def tile_names(tiles: Counter[Tile]) -> str:
    """
    >>> tile_names(Counter(["1m", "1m", "2m", "7z"]))
    'two 1s and a 2 of characters and a Red Dragon'
    """
    names = []
    for suit, faces in groupby(sorted(tiles, key=FACES.index), key=lambda face: face[1]):
        each = [_copies(tiles[face], HONOUR_NAMES.get(face, face[0])) for face in faces]
        names += [f"{listed(each)} of {SUIT_NAMES[suit]}"] if suit in SUIT_NAMES else each
    return listed(names)


def _copies(count: int, name: str) -> str:
    if count > 1:
        return f"{_NUMBERS[count]} {name}s"
    return f"{'an' if name in ('8', 'East') else 'a'} {name}"
