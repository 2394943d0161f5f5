"""Gives par's moves times, so that par can be charted beside a run."""

from collections.abc import Mapping, Sequence

from mahjong_protocol.coaching import Pace


def par_pace(
    course: Sequence[tuple[int, int]],
    made_at_ms: Sequence[int],
    details: Mapping[str, int],
    is_secret: bool,
) -> Pace | None:
    """`course` is the solver's (move's index, how much is left), at each change.

    It takes the game's par time if the result has one, and otherwise the run's time for a move.
    A secret line gives only its two ends, which the day's par already tells.
    """
    last = max(1, course[-1][0])
    if "par_ms" in details:
        name, elapsed_ms = "Par time", details["par_ms"]
    elif len(made_at_ms) > 1:
        name, elapsed_ms = "Par at this speed", round(last * made_at_ms[-1] / (len(made_at_ms) - 1))
    else:
        return None
    shown = [course[0], course[-1]] if is_secret else course
    points = [(round(elapsed_ms * index / last), left) for index, left in shown]
    return Pace(kind="par", name=name, elapsed_ms=elapsed_ms, points=points)
