"""How hard a deck is: the tiles that careless play strands on it."""

from collections.abc import Iterator
from itertools import accumulate, islice, pairwise
from math import sqrt
from random import Random
from typing import NamedTuple

from mahjong_engine.match.solver.playouts import playout
from mahjong_engine.match.solver.position import Position
from mahjong_engine.match.state import MatchState

BANDS = tuple(pairwise((0, 19.25, 20.25, 21, 21.75, 22.5, 23.25, 28)))
"""From Monday: the least difficulty that suits a weekday, and the least that is too much."""

# A board that dies early leaves a hundred tiles, and one such game would drown all the others.
_MOST_COUNTED = 30
# The standard deviation of games on one deck.
_GAME_SPREAD = 3.1


class Trial(NamedTuple):
    games: int
    slack: float
    """How far outside the band their mean may fall."""


THOROUGH = Trial(games=32, slack=0)
HURRIED = Trial(games=6, slack=0.75)


def careless_results(state: MatchState, chance: Random) -> Iterator[int]:
    """The tiles left by one careless game after another. A deck's difficulty is their mean."""
    position = Position.of(state)
    while True:
        _, end = playout(position, chance)
        yield min(_MOST_COUNTED, end.tiles_left)


def suits_weekday(state: MatchState, weekday: int, trial: Trial) -> bool:
    """Decks cost nothing, so it gives up on one whose first games fall far outside the band."""
    low, high = BANDS[weekday]
    totals = accumulate(islice(careless_results(state, Random(0)), trial.games))
    for played, total in enumerate(totals, 1):
        margin = trial.slack + _GAME_SPREAD * sqrt(1 / played - 1 / trial.games)
        if not low - margin <= total / played < high + margin:
            return False
    return True
