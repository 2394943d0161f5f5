"""The tiles on a table at one moment."""

from collections import defaultdict
from itertools import combinations
from typing import NamedTuple

from mahjong_engine.solitaire.faces import GROUP_OF
from mahjong_engine.solitaire.layout import Layout, Mask, Pair, indices_in
from mahjong_engine.tiles import Tile


class Position(NamedTuple):
    layout: Layout
    faces: tuple[Tile, ...]
    """One for each place. An empty place keeps its last."""
    present: Mask

    def without(self, pair: Pair) -> "Position":
        return Position(self.layout, self.faces, self.present & ~(1 << pair[0] | 1 << pair[1]))

    def remaining_faces(self) -> list[Tile]:
        return [self.faces[index] for index in indices_in(self.present)]

    def open_pairs(self) -> list[Pair]:
        free_by_group = defaultdict(list)
        for index in self.layout.free(self.present):
            free_by_group[GROUP_OF[self.faces[index]]].append(index)
        return sorted(pair for free in free_by_group.values() for pair in combinations(free, 2))

    def groups(self) -> list[Mask]:
        """The tiles that remain, in sets that match each other."""
        groups: defaultdict[int, Mask] = defaultdict(int)
        for index in indices_in(self.present):
            groups[GROUP_OF[self.faces[index]]] |= 1 << index
        return list(groups.values())
