"""What the preview of a shared result shows. It holds no tile, move or seed."""

from bisect import bisect_right
from collections.abc import Sequence
from typing import NamedTuple

WIDTH, HEIGHT = 1200, 630
_BARS = 12


class Preview(NamedTuple):
    occasion: str
    name: str
    label: str
    figure: str
    standing: str | None
    remaining_heading: str


def pace_bars(pace: Sequence[tuple[int, int]], elapsed_ms: int) -> list[float]:
    """The share that was left at even steps of the clock, from its start to its end.

    >>> pace_bars([(0, 40), (500, 30), (1100, 0)], 1100)[::2]
    [1.0, 1.0, 1.0, 0.75, 0.75, 0.75]
    """
    times, full = [ms for ms, _ in pace], max(left for _, left in pace)
    steps = (elapsed_ms * step / (_BARS - 1) for step in range(1, _BARS))
    return [
        left / full for _, left in (pace[0], *(pace[bisect_right(times, ms) - 1] for ms in steps))
    ]
