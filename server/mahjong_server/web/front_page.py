"""The few moves that the front page plays by itself, to show what the game is."""

from itertools import accumulate

from mahjong_engine.registry import MAIN_GAME, SOLO_GAMES
from mahjong_engine.timed import SOLO_SEAT

_SEED = "welcome"
_CLAIMS = 3


def demonstration() -> dict[str, object]:
    game = SOLO_GAMES[MAIN_GAME]
    setup = game.deal(_SEED)
    moves = game.demo_moves(start := game.start(setup))
    states = accumulate(moves, lambda state, move: game.play(state, SOLO_SEAT, move), initial=start)
    left = [game.remaining(state) for state in states]
    claims = [count for count in range(1, len(left)) if left[count] < left[count - 1]]
    return {"spec": dict(game.board_spec), "deal": setup, "moves": moves[: claims[:_CLAIMS][-1]]}
