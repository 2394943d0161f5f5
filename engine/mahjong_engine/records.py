"""The average of five, by which a game that keeps records judges a player's form."""

from collections.abc import Sequence

TRIES_AVERAGED = 5


def average_of_five(times: Sequence[int | None]) -> int | None:
    """The mean of five tries' times without the fastest and slowest, to the nearest whole number.

    `None` is a try that set no time, which is the slowest. With two of those, or fewer than five
    tries, there is no average.

    >>> average_of_five([30, 10, 90, 20, 42]), average_of_five([30, 10, None, 20, 42])
    (31, 31)
    >>> average_of_five([30, None, None, 20, 42]), average_of_five([30, 10, 20, 42])
    (None, None)
    """
    middle = sorted(time for time in times if time is not None)[1:4]
    if len(times) != TRIES_AVERAGED or len(middle) < 3:
        return None
    return (sum(middle) + 1) // 3
