"""A result as a few lines to paste anywhere. They give no tile, move or seed away."""

from collections.abc import Sequence
from datetime import date
from itertools import pairwise
from typing import NamedTuple, TypeAlias

from mahjong_art.result_words import Outcome, streak_text
from mahjong_art.scorecards import SCORECARDS
from mahjong_engine.game import Setup

Pace: TypeAlias = Sequence[tuple[int, int]]
"""(time, how much is left) at the start, and at each change."""

_SQUARES = 10
_QUICK, _STEADY, _SLOW, _NOT_REACHED = "🟩", "🟨", "🟥", "⬜"
_QUICK_UP_TO, _STEADY_UP_TO = 1.1, 1.6  # Times the run's own average for a tile.


class SharedRun(NamedTuple):
    game: str
    deal: Setup
    result: Outcome
    pace: Pace
    day: date | None = None
    number: int | None = None
    """Its daily's."""
    against_par: str | None = None
    standing: str | None = None
    streak: int = 0


def shared_text(run: SharedRun, link: str) -> str:
    """The link is the last line."""
    scorecard, result = SCORECARDS[run.game], run.result
    standing = [
        run.standing or (result.status.capitalize() if run.day else None),
        result.ended if result.ended != "played" else None,
        streak_text(run.streak) if run.streak else None,
    ]
    figures = result.score, result.elapsed_ms, result.details
    lines = [
        f"{scorecard.title} #{run.number}" if run.number else scorecard.title,
        pace_picture(run.pace),
        *scorecard.shared_lines(run.day, run.deal, *figures),
        run.against_par,
        " · ".join(filter(None, standing)),
        link,
    ]
    return "\n".join(filter(None, lines))


def pace_picture(pace: Pace) -> str:
    """A square for each tenth of the tiles, coloured by its time against the run's own average.

    >>> pace_picture([(0, 100), (4_000, 60), (6_000, 50), (10_000, 40), (12_000, 20)])
    '🟩🟩🟩🟩🟨🟥🟩🟩⬜⬜'
    """
    progress = _progress(pace)
    (total_ms, taken), tenth = progress[-1], pace[0][1] / _SQUARES
    squares = []
    for index in range(_SQUARES):
        start, end = index * tenth, min(taken, (index + 1) * tenth)
        if end - start <= tenth / 2:
            squares.append(_NOT_REACHED)
            continue
        spent = _time_of(end, progress) - _time_of(start, progress)
        usual = total_ms * (end - start) / taken
        is_quick, is_steady = spent <= _QUICK_UP_TO * usual, spent <= _STEADY_UP_TO * usual
        squares.append(_QUICK if is_quick else _STEADY if is_steady else _SLOW)
    return "".join(squares)


def _progress(pace: Pace) -> list[tuple[int, int]]:
    """(time, tiles taken) at each new high. Tiles put back by an undo must be taken again."""
    progress = [(0, 0)]
    for ms, left in pace:
        if (taken := pace[0][1] - left) > progress[-1][1]:
            progress.append((ms, taken))
    return progress


def _time_of(tiles: float, progress: Sequence[tuple[int, int]]) -> float:
    """Tiles go several at once, so the wait for them is spread evenly among them."""
    for (from_ms, before), (to_ms, after) in pairwise(progress):
        if tiles <= after:
            return from_ms + (to_ms - from_ms) * (tiles - before) / (after - before)
    return progress[-1][0]
