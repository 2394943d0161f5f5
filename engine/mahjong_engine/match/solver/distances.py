"""About how many swaps put some tiles in a line, if nothing else gets in the way."""

from functools import cache
from itertools import combinations

from mahjong_engine.match.grid import COLUMNS, ROWS, Cell


@cache
def chow_distance(low: Cell, middle: Cell, high: Cell) -> int:
    columns = _ordered_axis(low % COLUMNS, middle % COLUMNS, high % COLUMNS, COLUMNS)
    rows = _ordered_axis(low // COLUMNS, middle // COLUMNS, high // COLUMNS, ROWS)
    return min(columns[0] + rows[1], columns[1] + rows[0])


@cache
def pong_distance(*cells: Cell) -> int:
    left, middle, right = sorted([cell % COLUMNS for cell in cells])
    bottom, centre, top = sorted([cell // COLUMNS for cell in cells])
    return min(
        _to_run((left, middle, right), COLUMNS) + top - bottom,
        _to_run((bottom, centre, top), ROWS) + right - left,
    )


@cache
def kong_distance(*cells: Cell) -> int:
    places = [divmod(cell, COLUMNS) for cell in cells]
    upright = _to_kong(sorted(places), ROWS)
    return min(upright, _to_kong(sorted([(column, row) for row, column in places]), COLUMNS))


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
