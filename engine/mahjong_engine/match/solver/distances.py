"""About how many swaps put some tiles in a line, if nothing else gets in the way."""

from functools import cache
from itertools import combinations

from mahjong_engine.match.grid import Cell, Grid


class Distances:
    """Distances on one size of board. Each is worked out once."""

    def __init__(self, grid: Grid) -> None:
        self._columns, self._rows = grid.columns, grid.rows
        self.chow, self.pong, self.kong = cache(self._chow), cache(self._pong), cache(self._kong)

    def between(self, first: Cell, second: Cell) -> int:
        width = self._columns
        return abs(first // width - second // width) + abs(first % width - second % width)

    def _chow(self, low: Cell, middle: Cell, high: Cell) -> int:
        width = self._columns
        columns = _ordered_axis(low % width, middle % width, high % width, width)
        rows = _ordered_axis(low // width, middle // width, high // width, self._rows)
        return min(columns[0] + rows[1], columns[1] + rows[0])

    def _pong(self, *cells: Cell) -> int:
        left, middle, right = sorted([cell % self._columns for cell in cells])
        bottom, centre, top = sorted([cell // self._columns for cell in cells])
        return min(
            _to_run((left, middle, right), self._columns) + top - bottom,
            _to_run((bottom, centre, top), self._rows) + right - left,
        )

    def _kong(self, *cells: Cell) -> int:
        places = [divmod(cell, self._columns) for cell in cells]
        flat = _to_kong(sorted([(column, row) for row, column in places]), self._columns)
        return min(flat, _to_kong(sorted(places), self._rows))


@cache
def distances_on(grid: Grid) -> Distances:
    return Distances(grid)


def _to_kong(places: list[tuple[int, int]], size: int) -> int:
    """For places (along, across), in order. An inner tile must come last, and from the side."""
    along = tuple(place for place, _ in places)
    run = _to_run(along, size)
    _, low, high, _ = lanes = sorted(lane for _, lane in places)
    spread = lanes[3] - lanes[0] + high - low
    inner = {lane for place, lane in places if along[1] <= place <= along[2]}
    must_step_aside = low == high and inner == {low} and run + spread > 0
    return run + spread + 2 * must_step_aside


@cache
def _ordered_axis(first: int, second: int, third: int, size: int) -> tuple[int, int]:
    """The swaps along one axis that make three places a rising or falling run, or all equal."""
    places = (first, second, third)
    # Two tiles that must pass each other can share the swap.
    inversions = min(
        sum(a > b for a, b in combinations(order, 2)) for order in (places, places[::-1])
    )
    passing = _to_run(tuple(sorted(places)), size) + inversions
    run = min(passing, _to_run(places, size), _to_run(places[::-1], size))
    return run, max(places) - min(places)


@cache
def _to_run(places: tuple[int, ...], size: int) -> int:
    return min(
        sum(abs(place - target) for target, place in enumerate(places, start))
        for start in range(size - len(places) + 1)
    )
