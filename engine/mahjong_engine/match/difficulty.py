"""How hard a deck is: the tiles that careless play strands on it."""

from collections.abc import Iterator
from itertools import accumulate, pairwise
from math import sqrt
from random import Random

from mahjong_engine.match.solver.playouts import playout
from mahjong_engine.match.solver.position import Position
from mahjong_engine.match.state import MatchState

_GAMES = 16
# A board that dies early leaves a hundred tiles, and one such game would drown the other fifteen.
_MOST_COUNTED = 30
_GAME_SPREAD = 3.2
_EDGES = (0, 19.25, 20.25, 21, 21.625, 22.375, 23.25, 28)

BANDS = tuple(pairwise(_EDGES))
"""From Monday: the least difficulty that suits a weekday, and the least that is too much."""


def difficulty(state: MatchState) -> float:
    return sum(_careless_games(state)) / _GAMES


def suits_weekday(state: MatchState, weekday: int) -> bool:
    """True only within the band. To save time it gives up on a deck that starts far outside."""
    low, high = BANDS[weekday]
    for played, total in enumerate(accumulate(_careless_games(state)), 1):
        doubt = 1.2 * _GAME_SPREAD * sqrt(1 / played - 1 / _GAMES)
        if not low - doubt <= total / played < high + doubt:
            return False
    return True


def _careless_games(state: MatchState) -> Iterator[int]:
    position, chance = Position.of(state), Random(0)
    for _ in range(_GAMES):
        yield min(_MOST_COUNTED, playout(position, chance)[1].tiles_left)
