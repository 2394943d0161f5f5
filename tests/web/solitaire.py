"""Solitaire runs for the site to show."""

from functools import reduce
from random import Random

from mahjong_engine.registry import SOLO_GAMES
from mahjong_engine.solitaire.moves import take_text
from mahjong_engine.solitaire.state import SolitaireState

SOLITAIRE = SOLO_GAMES["solitaire"]


def daily_table(player):
    return player.post("/runs", game="solitaire", mode="daily").raise_for_status().json()


def clearing_moves(run):
    return list(SOLITAIRE.demo_moves(SOLITAIRE.start(run["deal"])))


def clear_daily(player, clock, ms, hints=0):
    run = daily_table(player)
    return run, player.play(run, clock, ms, ["hint"] * hints + clearing_moves(run))


def played(state, moves):
    return reduce(SolitaireState.play, moves, state)


def losing_line(start):
    """Matches that leave no open pair."""
    for random in map(Random, range(1_000)):
        state, moves = start, []
        while state.open_pairs:
            moves.append(take_text(*random.choice(state.open_pairs)))
            state = state.play(moves[-1])
        if not state.is_cleared:
            return moves
    raise AssertionError("This table cannot be lost.")
