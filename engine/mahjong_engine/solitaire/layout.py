"""Where a table's tiles lie, and the one rule for which of them are free."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import NamedTuple, TypeAlias

from mahjong_engine.errors import BadSetup

MAX_TILES = 500
MAX_SPAN = 200
"""The greatest width or height, in half tiles."""
MAX_LAYERS = 50
MAX_NAME_LENGTH = 60

Mask: TypeAlias = int
"""A set of places: bit `i` stands for `places[i]`."""
Pair: TypeAlias = tuple[int, int]

_CONTROL_CATEGORIES = {"Cc", "Cs", "Zl", "Zp"}


class Place(NamedTuple):
    """A tile's top-left corner, in half tiles from the top left, and its layer from the bottom."""

    x: int
    y: int
    z: int


class Blockers(NamedTuple):
    above: Mask
    left: Mask
    right: Mask


@dataclass(frozen=True)
class Layout:
    """A named shape. Make one with `Layout.of`.

    >>> row = Layout.of("Row", [Place(x, 5, 0) for x in (7, 1, 3, 5)])
    >>> row.places[0], row.free(row.full)
    (Place(x=0, y=0, z=0), [0, 3])
    """

    name: str
    places: tuple[Place, ...]
    """By layer, then row, then column."""

    @classmethod
    def of(cls, name: str, places: Iterable[Sequence[int]]) -> "Layout":
        """Raises `BadSetup`. Neither the order of `places` nor their origin matters."""
        _check_name(name)
        ordered = _at_origin(list(islice(places, MAX_TILES + 1)))
        _check_apart(ordered)
        if len(ordered) % 2:
            raise BadSetup(f"The layout has an odd number of tiles ({len(ordered)}).")
        return cls(name, ordered)

    @cached_property
    def blockers(self) -> tuple[Blockers, ...]:
        return _blockers_of(self.places)

    @cached_property
    def blocked_by(self) -> tuple[tuple[int, ...], ...]:
        """For each place, those that taking its tile may set free."""
        return _blocked_by(self.blockers)

    @property
    def slug(self) -> str:
        return "-".join(re.findall(r"[^\W_]+", self.name.casefold()))

    @property
    def width(self) -> int:
        """In half tiles."""
        return max(place.x for place in self.places) + 2

    @property
    def height(self) -> int:
        """In half tiles."""
        return max(place.y for place in self.places) + 2

    @property
    def layers(self) -> int:
        return self.places[-1].z + 1

    @property
    def full(self) -> Mask:
        return (1 << len(self.places)) - 1

    def free_among(self, indices: Iterable[int], present: Mask) -> list[int]:
        """Those that are present, wholly uncovered, and open on at least one flank."""
        free, blockers = [], self.blockers
        for index in indices:
            above, left, right = blockers[index]
            if present & above or (present & left and present & right):
                continue
            if present >> index & 1:
                free.append(index)
        return free

    def free(self, present: Mask) -> list[int]:
        return self.free_among(range(len(self.places)), present)


def indices_in(mask: Mask) -> Iterator[int]:
    while mask:
        lowest = mask & -mask
        yield lowest.bit_length() - 1
        mask ^= lowest


def mask_of(indices: Iterable[int]) -> Mask:
    mask = 0
    for index in indices:
        mask |= 1 << index
    return mask


def _check_name(name: str) -> None:
    if len(name) > MAX_NAME_LENGTH:
        raise BadSetup(f"The layout's name is longer than {MAX_NAME_LENGTH} characters.")
    if any(unicodedata.category(letter) in _CONTROL_CATEGORIES for letter in name):
        raise BadSetup("The layout's name holds a control character.")


def _at_origin(places: Sequence[Sequence[int]]) -> tuple[Place, ...]:
    if not places:
        raise BadSetup("The layout has no tiles.")
    if len(places) > MAX_TILES:
        raise BadSetup(f"The layout has more than {MAX_TILES} tiles.")
    xs, ys, zs = zip(*places, strict=True)
    left, top, bottom = min(xs), min(ys), min(zs)
    if max(max(xs) - left, max(ys) - top) + 2 > MAX_SPAN:
        raise BadSetup(f"The layout is more than {MAX_SPAN // 2} tiles wide or tall.")
    if max(zs) - bottom >= MAX_LAYERS:
        raise BadSetup(f"The layout has more than {MAX_LAYERS} layers.")
    ordered = sorted(zip(zs, ys, xs, strict=True))
    return tuple(Place(x - left, y - top, z - bottom) for z, y, x in ordered)


def _check_apart(places: Sequence[Place]) -> None:
    filled: set[tuple[int, int, int]] = set()
    for x, y, z in places:
        cells = (x, y, z), (x + 1, y, z), (x, y + 1, z), (x + 1, y + 1, z)
        if not filled.isdisjoint(cells):
            raise BadSetup(
                f"Two tiles overlap in layer {z + 1}, "
                f"at column {x / 2 + 1:g} and row {y / 2 + 1:g}."
            )
        filled.update(cells)


def _blockers_of(places: Sequence[Place]) -> tuple[Blockers, ...]:
    over_cell: defaultdict[tuple[int, int], Mask] = defaultdict(int)
    in_layer: defaultdict[int, Mask] = defaultdict(int)
    for index, (x, y, z) in enumerate(places):
        in_layer[z] |= 1 << index
        for cell in (x, y), (x + 1, y), (x, y + 1), (x + 1, y + 1):
            over_cell[cell] |= 1 << index
    blockers = []
    for index, (x, y, z) in enumerate(places):
        left, near, far, right = (
            over_cell[column, y] | over_cell[column, y + 1] for column in range(x - 1, x + 3)
        )
        above = (near | far) >> (index + 1) << (index + 1)  # Higher layers come later.
        blockers.append(Blockers(above, left & in_layer[z], right & in_layer[z]))
    return tuple(blockers)


def _blocked_by(blockers: Sequence[Blockers]) -> tuple[tuple[int, ...], ...]:
    blocked: list[list[int]] = [[] for _ in blockers]
    for index, (above, left, right) in enumerate(blockers):
        # A tile with one flank always open is never held by the other.
        for blocker in indices_in(above | left | right if left and right else above):
            blocked[blocker].append(index)
    return tuple(map(tuple, blocked))
