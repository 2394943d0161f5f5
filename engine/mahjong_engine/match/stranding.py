"""Tiles that provably can never be claimed."""

from collections import Counter

from mahjong_engine.match.state import MatchState
from mahjong_engine.tiles import CHOWS, Tile


def tiles_in(state: MatchState) -> Counter[Tile]:
    return Counter([*filter(None, state.board), *state.pile])


def stranded_in(state: MatchState) -> Counter[Tile]:
    """The tiles that make no pong or chow with any others left, on the board or in the pile.

    However long or crossed a wave is, each of its tiles lies in some three that meld, so this
    count holds for every way of playing on. Tiles that it leaves out may be beyond saving too.
    """
    left = tiles_in(state)
    in_a_chow = {face for chow in CHOWS if all(map(left.get, chow)) for face in chow}
    return Counter({face: n for face, n in left.items() if n < 3 and face not in in_a_chow})
