"""The week's ramp, from a gentle Monday to a fiendish Sunday."""

from typing import Literal, NamedTuple, TypeAlias

Size: TypeAlias = Literal["small", "medium", "large"]

MAX_DAILY_TILES = 72


class WeekdayTarget(NamedTuple):
    difficulty: str
    size: Size
    stuck_percent: int
    """How many in a hundred games of random free pairs get stuck."""
    par_ms_per_tile: int
    fours_percent: int
    """How many in a hundred tiles have three others that match them, rather than one."""
    opening_pairs: int = 2
    traps: int = 0
    leeway: int = 3
    """How many points a measured stuck rate may be off. It leaves room for the sample's error."""


WEEKDAYS = (
    WeekdayTarget("Gentle", "small", 0, 3000, 30, opening_pairs=6, leeway=1),
    WeekdayTarget("Easy", "small", 15, 3400, 60),
    WeekdayTarget("Steady", "medium", 30, 3800, 70),
    WeekdayTarget("Tricky", "medium", 45, 4300, 80),
    WeekdayTarget("Tough", "large", 60, 4800, 90),
    WeekdayTarget("Hard", "large", 75, 5400, 95, traps=3),
    WeekdayTarget("Fiendish", "large", 89, 6000, 100, traps=3),
)
