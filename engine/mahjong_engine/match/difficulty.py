"""How hard a deck is: the tiles that careless play strands on it."""

from collections.abc import Iterator
from itertools import accumulate, islice, pairwise
from math import sqrt
from random import Random
from typing import NamedTuple

from mahjong_engine.match.format import STANDARD
from mahjong_engine.match.solver.playouts import playout
from mahjong_engine.match.solver.position import SearchPosition
from mahjong_engine.match.state import MatchState

BANDS = tuple(pairwise((0, 19.25, 20.25, 21, 21.75, 22.5, 23.25, 28)))
"""From Monday: the least difficulty that suits a weekday, and the least that is too much."""
_BANDS_OF_FORMAT = {STANDARD: BANDS}
"""Bands are measured for one format. In a format that has none, any deck suits any day."""

# A board that dies early leaves a hundred tiles, and one such game would drown all the others.
_MOST_COUNTED = 30
# The standard deviation of games on one deck.
_GAME_SPREAD = 3.1


class DifficultySampling(NamedTuple):
    """How carefully a deck's difficulty is measured."""

    games: int
    slack: float
    """How far outside the band their mean may fall."""


THOROUGH = DifficultySampling(games=32, slack=0)
HURRIED = DifficultySampling(games=6, slack=0.75)


def careless_results(state: MatchState, chance: Random) -> Iterator[int]:
    """The tiles left by one careless game after another. A deck's difficulty is their mean."""
    position = SearchPosition.of(state)
    while True:
        _, end = playout(position, chance)
        yield min(_MOST_COUNTED, end.tiles_left)


def suits_weekday(state: MatchState, weekday: int, sampling: DifficultySampling) -> bool:
    """Whether the deck's difficulty is in the day's band. It stops early if that is unlikely."""
    if state.format not in _BANDS_OF_FORMAT:
        return True
    low, high = _BANDS_OF_FORMAT[state.format][weekday]
    totals = accumulate(islice(careless_results(state, Random(0)), sampling.games))
    for played, total in enumerate(totals, 1):
        margin = sampling.slack + _GAME_SPREAD * sqrt(1 / played - 1 / sampling.games)
        if not low - margin <= total / played < high + margin:
            return False
    return True
