"""Small Match positions, written as they look."""

from mahjong_engine.match import MatchState


def board_of(*rows_from_the_top):
    cells = []
    for row in reversed(rows_from_the_top):
        tiles = [None if code == "--" else code for code in row.split()]
        cells += tiles + [None] * (7 - len(tiles))
    return tuple(cells + [None] * (35 - len(cells)))


def position(*rows_from_the_top):
    return MatchState(board_of(*rows_from_the_top), pile=(), is_over=False)
