from collections import Counter
from functools import cache, reduce
from random import Random

import hypothesis
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mahjong_engine.match import MatchState
from mahjong_engine.match.careless import careless_moves
from mahjong_engine.tiles import FULL_SET


@cache
def played(seed, luck):
    """Careless play with random swaps mixed in, so that games reach their gappy endings."""
    chance = Random(luck)
    states, moves = [MatchState.from_seed(seed)], []
    plan = careless_moves(states[0])
    while not states[-1].is_over:
        if chance.random() < 0.1:
            moves.append(chance.choice(states[-1].legal_moves()))
            plan = careless_moves(states[-1].play(moves[-1]))
        else:
            moves.append(next(plan))
        states.append(states[-1].play(moves[-1]))
    return seed, moves, states


def of_any_game(test):
    """One seed for every property, so that they share the games, which are slow to play."""

    @pytest.mark.parametrize("games", [4, pytest.param(40, marks=pytest.mark.slow)])
    def on_each(games):
        some_games = given(st.builds(played, st.text(max_size=8), st.integers()))
        hypothesis.seed(0)(settings(max_examples=games)(some_games(test)))()

    return on_each


def act_out(cells, rounds):
    """Apply the engine's account of a settling to `cells`, and return the tiles claimed."""
    claimed = []
    for settling in rounds:
        for source, target in settling.falls:
            assert cells[target] is None
            cells[target], cells[source] = cells[source], None
        for cell, tile in settling.draws:
            assert cells[cell] is None
            cells[cell] = tile
        for cell in settling.wave:
            claimed.append(cells[cell])
            cells[cell] = None
    return claimed


def is_meld(a, b, c):
    if None in (a, b, c) or not a[1] == b[1] == c[1]:
        return False
    steps = {int(b[0]) - int(a[0]), int(c[0]) - int(b[0])}
    return steps == {0} or (a[1] != "z" and steps in ({1}, {-1}))


@of_any_game
def test_no_tile_is_made_or_lost(game):
    _, moves, states = game
    cells, claimed = [None] * 35, []
    for move, state in zip([None, *moves], states, strict=True):
        if move:
            first, second = state.grid.parse_swap(move)
            cells[first], cells[second] = cells[second], cells[first]
        claimed += act_out(cells, state.rounds)
        assert tuple(cells) == state.board
        assert Counter([*filter(None, cells), *state.pile, *claimed]) == Counter(FULL_SET)


@of_any_game
def test_a_settled_board_holds_no_meld_and_no_gap_it_could_fill(game):
    for state in game[2]:
        rows = [state.board[start : start + 7] for start in range(0, 35, 7)]
        columns = list(zip(*rows, strict=True))
        for line in rows + columns:
            assert not any(is_meld(*line[i : i + 3]) for i in range(len(line) - 2))
        for column in columns:
            assert list(column) == sorted(column, key=lambda tile: tile is None)
        assert not (state.pile and None in state.board)


@of_any_game
def test_a_replay_gives_the_same_state(game):
    seed, moves, states = game
    assert reduce(MatchState.play, moves, MatchState.from_seed(seed)) == states[-1]
