"""Tiles as bytes, so that a whole board can be searched or rearranged in one call."""

from collections.abc import Iterable
from typing import TypeAlias

from mahjong_engine.errors import BadSetup
from mahjong_engine.match.grid import Board
from mahjong_engine.tiles import HONOURS, SUITED, Tile

TileCode: TypeAlias = int
"""A face as a number, with 0 for an empty cell. Two differ by one only if they can chow."""

EMPTY: TileCode = 0
CODES = {
    **{face: 2 + index + index // 9 for index, face in enumerate(SUITED)},
    **{face: 32 + 2 * index for index, face in enumerate(HONOURS)},
}
CODE_LIMIT = max(CODES.values()) + 1
FACE_OF = {code: face for face, code in CODES.items()}
_OF_CELL: dict[Tile | None, TileCode] = {face: code for code, face in FACE_OF.items()} | {
    None: EMPTY
}


def encoded(tiles: Iterable[Tile | None]) -> bytes:
    try:
        return bytes(map(_OF_CELL.__getitem__, tiles))
    except KeyError as unknown:
        raise BadSetup(f"Mahjong Match has no tile {unknown}.") from None


def decoded(cells: bytes) -> Board:
    return tuple(map(FACE_OF.get, cells))


def picked(places: bytes, codes: bytes) -> bytes:
    """The code at each place. Past the last code, all is empty.

    >>> list(picked(bytes([2, 0, 9]), bytes([5, 6, 7])))
    [7, 5, 0]
    """
    return places.translate(codes.ljust(256, b"\0"))
