"""Tiles that provably can never be claimed."""

from collections import Counter
from math import prod

from mahjong_engine.match.state import MatchState
from mahjong_engine.tiles import CHOWS, FACES, Tile

_PARTNERS = {
    face: [[other for other in chow if other != face] for chow in CHOWS if face in chow]
    for face in FACES
}


def tiles_in(state: MatchState) -> Counter[Tile]:
    return Counter([*filter(None, state.board), *state.pile])


def stranded_in(state: MatchState) -> Counter[Tile]:
    """The tiles that every way of playing on leaves behind. Others may be beyond saving too.

    However long or crossed a wave is, each of its tiles lies in some three that meld. Fewer than
    three copies can go only in chows, and any two tiles of a chow fix the cell of the third. So
    each copy needs a pair of partners that no other copy has.
    """
    left = tiles_in(state)
    if state.is_over:
        return left
    pairs = {face: sum(prod(left[n] for n in pair) for pair in _PARTNERS[face]) for face in left}
    return +Counter({face: copies - pairs[face] for face, copies in left.items() if copies < 3})


def certain_shortfall(state: MatchState) -> int:
    """How many tiles short of the goal every way of playing on must end, at the least."""
    return max(0, stranded_in(state).total() - state.spare_tiles)
