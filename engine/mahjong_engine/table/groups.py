"""Tiles that belong together, and the ways to read a hand as sets and a pair."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Literal, NamedTuple, TypeAlias

from mahjong_engine.tiles import ALL_FACES, CHOWS, FACES, Tile

GroupKind: TypeAlias = Literal["chow", "pung", "kong", "pair", "loose"]
"""`loose` is for the tiles of a winning hand that is not made of sets."""

CHOWS_WITH = {face: tuple(chow for chow in CHOWS if face in chow) for face in FACES}
CHOW_PARTNERS = {
    face: tuple(tuple(tile for tile in chow if tile != face) for chow in chows)
    for face, chows in CHOWS_WITH.items()
}
CHOW_FROM = {chow[0]: chow for chow in CHOWS}
_ORDER = {face: place for place, face in enumerate(ALL_FACES)}


class Group(NamedTuple):
    kind: GroupKind
    tiles: tuple[Tile, ...]
    is_concealed: bool = True


Reading: TypeAlias = tuple[Group, ...]


def in_order(tiles: Iterable[Tile]) -> tuple[Tile, ...]:
    return tuple(sorted(tiles, key=_ORDER.__getitem__))


def without(tiles: Sequence[Tile], taken: Iterable[Tile]) -> tuple[Tile, ...]:
    rest = list(tiles)
    for tile in taken:
        rest.remove(tile)
    return tuple(rest)


def readings(tiles: Sequence[Tile], gold: Tile | None = None) -> Iterator[Reading]:
    """The ways to use every tile in sets, with one pair if their number calls for it.

    A Gold lies in the place of the tile that it stands for.

    >>> [group.tiles for group in next(readings(["9s", "1m", "3m", "5z", "5z"], gold="9s"))]
    [('1m', '9s', '3m'), ('5z', '5z')]
    """
    if len(tiles) % 3 == 1:
        return
    if not tiles:
        yield ()
        return
    lowest = min(tiles, key=lambda tile: (tile == gold, _ORDER[tile]))
    shapes = [Group("pung", (lowest,) * 3), *(Group("chow", c) for c in CHOWS_WITH[lowest])]
    if len(tiles) % 3 == 2:
        shapes.append(Group("pair", (lowest,) * 2))
    for shape in shapes:
        rest, used = list(tiles), []
        for wanted in shape.tiles:
            tile = wanted if wanted in rest else gold
            if tile is None or tile not in rest:
                break
            rest.remove(tile)
            used.append(tile)
        else:
            for others in readings(rest, gold):
                yield (Group(shape.kind, tuple(used)), *others)
