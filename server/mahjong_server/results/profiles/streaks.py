"""Runs of consecutive days."""

from collections.abc import Iterable
from datetime import date
from typing import NamedTuple


class Streaks(NamedTuple):
    current: int
    best: int


def streaks_of(days: Iterable[date], today: date) -> Streaks:
    """A streak that reached yesterday still stands, since today can yet be played."""
    length = best = 0
    last = date.min
    for day in sorted(days):
        length = length + 1 if (day - last).days == 1 else 1
        best, last = max(best, length), day
    return Streaks(length if (today - last).days <= 1 else 0, best)
