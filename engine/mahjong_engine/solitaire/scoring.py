"""What a cleared table is worth."""

from collections.abc import Mapping
from typing import NamedTuple

from mahjong_engine.game import Score
from mahjong_engine.solitaire.state import SolitaireState

BASE_POINTS = 500
TIME_POINTS = 250
EFFICIENCY_POINTS = 150
CLEAN_POINTS = 100
EXTRA_MATCH_COST = 15
HINT_COST = 60
SHUFFLE_COST = 120
MIN_POINTS = 100
MAX_POINTS = 1000

# Eleven days and a half: the most that keeps every key under 10**12. Longer times tie.
_KEYS_PER_POINT = 999_000_000


class ScorePart(NamedTuple):
    label: str
    points: int


def score_parts(elapsed_ms: int, details: Mapping[str, int]) -> list[ScorePart]:
    """The lines of a score, which add up to its points. An uncleared table has none.

    Base, Time and Efficiency are always there, and the others when they are not zero.
    """
    if details["tiles_left"]:
        return []
    extra_matches = details["matches"] - details["par_matches"]
    parts = [
        ScorePart("Base", BASE_POINTS),
        ScorePart("Time", _time_points(elapsed_ms, details["par_ms"])),
        ScorePart("Efficiency", max(0, EFFICIENCY_POINTS - EXTRA_MATCH_COST * extra_matches)),
    ]
    extras = [
        ScorePart("Clean hand", CLEAN_POINTS * details["clean"]),
        ScorePart("Hints", -HINT_COST * details["hints"]),
        ScorePart("Shuffles", -SHUFFLE_COST * details["shuffles"]),
    ]
    shortfall = MIN_POINTS - sum(part.points for part in parts + extras)
    extras.append(ScorePart("Raised to the minimum", max(0, shortfall)))
    return parts + [part for part in extras if part.points]


def score_of(state: SolitaireState, elapsed_ms: int) -> Score:
    details = {
        "tiles_left": state.tiles_left,
        "matches": state.matches,
        "hints": state.hints,
        "shuffles": state.shuffles,
        "par_matches": state.par_matches,
        "par_ms": state.par_ms,
        "clean": int(state.is_clean),
    }
    points = sum(part.points for part in score_parts(elapsed_ms, details))
    sort_key = (MAX_POINTS - points) * _KEYS_PER_POINT + min(elapsed_ms, _KEYS_PER_POINT - 1)
    return Score(points, sort_key, details)


def _time_points(elapsed_ms: int, par_ms: int) -> int:
    spare_ms = min(2 * par_ms, max(0, 3 * par_ms - elapsed_ms))
    return (TIME_POINTS * spare_ms + par_ms) // (2 * par_ms)  # Rounded half up.
