"""Solitaire's rules and a solver, written plainly and apart from the engine, to check it by."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import combinations
from random import Random
from typing import TypeAlias

Pair: TypeAlias = tuple[int, int]
Tiles: TypeAlias = frozenset[int]


class _LostPatience(Exception):
    pass


def kind_of(face: str) -> str:
    if face.endswith("f"):
        return "flower" if face < "5" else "season"
    return face


class PlainTable:
    def __init__(self, places: Sequence[Sequence[int]], faces: Sequence[str]) -> None:
        self.tiles = frozenset(range(len(places)))
        self.kinds = [kind_of(face) for face in faces]
        self._above, self._left, self._right = [], [], []
        for x, y, z in places:
            in_line = [(i, u - x, w - z) for i, (u, v, w) in enumerate(places) if abs(v - y) < 2]
            self._above.append({i for i, dx, dz in in_line if dz > 0 and abs(dx) < 2})
            self._left.append({i for i, dx, dz in in_line if (dx, dz) == (-2, 0)})
            self._right.append({i for i, dx, dz in in_line if (dx, dz) == (2, 0)})

    def free(self, tiles: Tiles) -> list[int]:
        return [
            tile
            for tile in sorted(tiles)
            if tiles.isdisjoint(self._above[tile])
            and (tiles.isdisjoint(self._left[tile]) or tiles.isdisjoint(self._right[tile]))
        ]

    def open_pairs(self, tiles: Tiles) -> list[Pair]:
        return self._matches(self.free(tiles))

    def after(self, line: Sequence[Pair]) -> Tiles:
        """Raises `ValueError` at a pair that is not open."""
        tiles = self.tiles
        for pair in line:
            if tuple(sorted(pair)) not in self.open_pairs(tiles):
                raise ValueError(f"{pair} is not an open pair.")
            tiles = tiles.difference(pair)
        return tiles

    def can_clear(self, tiles: Tiles) -> bool:
        """A search that an early choice has led astray starts again, with more patience."""
        patience = 20
        while True:
            patience += patience // 4
            with suppress(_LostPatience):
                return self._search(tiles, frozenset(), iter(range(patience)), Random(patience))

    def _search(
        self, tiles: Tiles, losing: frozenset[Pair], tries: Iterator[int], chance: Random
    ) -> bool:
        """Depth first over moves. A pair that loses now would lose later too."""
        if not tiles:
            return True
        held = {self.kinds[tile] for tile in tiles.difference(self.free(tiles))}
        pairs = self.open_pairs(tiles)
        for pair in pairs:
            if self.kinds[pair[0]] not in held:  # It is harmless.
                return self._search(tiles.difference(pair), losing, tries, chance)
        chance.shuffle(pairs)
        for pair in pairs:
            if pair in losing:
                continue
            if not self._clears_by_cheating(tiles, losing):
                return False
            if next(tries, None) is None:
                raise _LostPatience
            if self._search(tiles.difference(pair), losing, tries, chance):
                return True
            losing |= {pair}
        return False

    def _clears_by_cheating(self, tiles: Tiles, losing: frozenset[Pair]) -> bool:
        """Here a tile may be matched again after it has left. If that fails, so does fair play."""
        left = tiles
        while left:
            reached = sorted(tiles.difference(left).union(self.free(left)))
            pairs = [pair for pair in self._matches(reached) if pair not in losing]
            left, before = left.difference(*pairs), left
            if left == before:
                return False
        return True

    def _matches(self, tiles: Sequence[int]) -> list[Pair]:
        kinds = self.kinds
        return [(a, b) for a, b in combinations(tiles, 2) if kinds[a] == kinds[b]]

    def stuck_percent(self, games: int, chance: Random) -> float:
        stuck = 0
        for _ in range(games):
            tiles = self.tiles
            while pairs := self.open_pairs(tiles):
                tiles = tiles.difference(chance.choice(pairs))
            stuck += bool(tiles)
        return 100 * stuck / games
