"""Small Match positions, written as they look, and a small variant."""

from mahjong_engine.match import MatchState
from mahjong_engine.match.format import MatchFormat
from mahjong_engine.match.game import Match
from mahjong_engine.tiles import FULL_SET


class Pocket(Match):
    """One suit and the winds on a small board. The first 18 tiles claimed end it."""

    name = "pocket"
    title = "Pocket Match"
    format = MatchFormat(columns=5, rows=4, deck=FULL_SET[72:124], goal=18)


def board_of(*rows_from_the_top):
    cells = []
    for row in reversed(rows_from_the_top):
        tiles = [None if code == "--" else code for code in row.split()]
        cells += tiles + [None] * (7 - len(tiles))
    return tuple(cells + [None] * (35 - len(cells)))


def position(*rows_from_the_top):
    return MatchState(board_of(*rows_from_the_top), pile=(), is_over=False)
