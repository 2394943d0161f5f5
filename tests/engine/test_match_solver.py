from collections import Counter
from random import Random

import pytest

from mahjong_engine.match import MatchState
from mahjong_engine.match.careless import careless_moves
from mahjong_engine.match.hints import hint_for
from mahjong_engine.match.solver import find_clear, replayed, solve
from mahjong_engine.match.solver.position import SearchPosition, settled, swap
from mahjong_engine.match.stranding import stranded_in, tiles_in
from tests.engine.match_boards import position
from tests.reference_games import REFERENCE_GAMES


def carelessly_down_to(tiles, seed):
    state = MatchState.from_seed(seed)
    for move in careless_moves(state):
        if state.tiles_left <= tiles:
            break
        state = state.play(move)
    return state


def test_the_solvers_own_rules_agree_with_every_reference_game():
    for seed, game in REFERENCE_GAMES.items():
        state = MatchState.from_seed(seed)
        quick = SearchPosition.of(state)
        for move in game["moves"]:
            board = bytearray(quick.board)
            source, target = sorted(state.grid.parse_swap(move), key=lambda cell: not board[cell])
            quick = settled(quick, board, swap(state.grid, board, source, target))
            state = state.play(move)
            assert quick == SearchPosition.of(state)


def test_a_whole_deck_is_cleared_and_the_same_budget_finds_the_same_line():
    state = MatchState.from_seed("study-1")
    solution = solve(state, 180)
    assert (solution.tiles_left, replayed(state, solution.line).tiles_left) == (0, 0)
    assert len(solution.line) <= 150
    assert solve(state, 180) == solution


def test_it_makes_the_kong_though_a_pong_is_one_swap_away():
    state = position("1z", "2p 1z 1z 3p 1z 4p")
    assert replayed(state, ["d1e1"]).waves
    assert replayed(state, solve(state, 60).line).tiles_left == 0


def test_it_slides_tiles_across_empty_columns():
    state = position("1m -- -- 2m -- -- 3m")
    solution = solve(state)
    assert (len(solution.line), replayed(state, solution.line).tiles_left) == (4, 0)


def test_without_a_clear_it_leaves_the_fewest_and_says_what_is_proved():
    state = position("7z 2m 4m 1m 3m 5m 6m")
    solution = solve(state)
    assert (solution.tiles_left, solution.stranded) == (1, 1)
    assert find_clear(state) is None


@pytest.mark.parametrize("steps", [0, 60])
@pytest.mark.parametrize("tiles", [90, 40])
def test_any_budget_plays_a_spoilt_game_to_its_end(tiles, steps):
    state = carelessly_down_to(tiles, "game-1")
    solution = solve(state, steps)
    end = replayed(state, solution.line)
    assert end.is_over
    assert 0 < solution.stranded <= solution.tiles_left == end.tiles_left
    assert end.tiles_left < replayed(state, careless_moves(state)).tiles_left


def test_a_finished_game_needs_no_moves_and_gets_no_hint():
    end = carelessly_down_to(0, "game-1")
    assert solve(end).line == ()
    assert hint_for(end) is None


@pytest.mark.parametrize(
    ("row", "stranded"),
    [
        ("1z 5p 5p 2z 5p 2z", "1z 2z 2z"),
        ("1m 1m 3m 2m", "1m"),
        ("1m 1m 3m 2m 2m 4z 3m", "4z"),
        ("2m 1m 4m 3m", ""),
    ],
)
def test_a_tile_is_stranded_without_partners_of_its_own(row, stranded):
    assert stranded_in(position(row)) == Counter(stranded.split())


def test_no_reference_game_claims_a_tile_that_was_called_stranded():
    for seed, game in REFERENCE_GAMES.items():
        state, called = MatchState.from_seed(seed), Counter()
        for move in game["moves"]:
            called |= stranded_in(state) if state.waves else Counter()
            state = state.play(move)
        assert called <= tiles_in(state)


def test_following_one_hinted_swap_at_a_time_gives_the_promised_clear():
    state = MatchState.from_seed("study-1")
    first = hint = hint_for(state)
    played = []
    while hint and len(played) <= len(first.line):
        assert hint.is_clear_proved
        played.append(hint.swaps[0])
        state = state.play(played[-1])
        hint = hint_for(state, hint)
    assert (tuple(played), state.tiles_left) == (first.line, 0)


def test_a_hints_swaps_end_with_a_claim_so_that_fresh_hints_make_progress_too():
    state = carelessly_down_to(30, "game-2")
    while hint := hint_for(state):
        assert not hint.is_clear_proved
        assert replayed(state, hint.swaps[:-1]).tiles_left == state.tiles_left
        state = replayed(state, hint.swaps)
        assert state.waves


def test_a_stray_swap_costs_at_most_the_swap_that_takes_it_back():
    state, chance = carelessly_down_to(45, "game-3"), Random(1)
    hint = hint_for(state)
    for move in chance.sample(state.legal_moves(), 4):
        if not (strayed := state.play(move)).waves:
            again = hint_for(strayed, hint)
            assert (again.tiles_left, len(again.line)) <= (hint.tiles_left, len(hint.line) + 1)
            assert replayed(strayed, again.line).tiles_left == again.tiles_left
