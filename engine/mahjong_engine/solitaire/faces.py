"""Which faces match."""

from collections.abc import Mapping

from mahjong_engine.tiles import FACES, FLOWERS, SEASONS, Tile

FOURS: tuple[tuple[Tile, ...], ...] = (*((face,) * 4 for face in FACES), FLOWERS, SEASONS)
"""The 144 tiles, as 36 groups of four that match each other."""

GROUP_OF: Mapping[Tile, int] = {face: group for group, four in enumerate(FOURS) for face in four}


def faces_match(first: Tile, second: Tile) -> bool:
    return GROUP_OF[first] == GROUP_OF[second]
