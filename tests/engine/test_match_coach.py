import re

import pytest

from mahjong_engine.match.careless import careless_moves
from mahjong_engine.match.coach import lessons
from mahjong_engine.match.coach.wording import swap_name
from mahjong_engine.match.game import Match
from mahjong_engine.match.solver import replayed, solve
from mahjong_engine.match.stranding import tiles_in
from tests.engine.match_boards import position

GAME = Match()
A_KONG_TO_MAKE = position("1z", "2p 1z 1z 3p 1z 4p")


def timed(moves, gap_ms=1_000):
    return [(move, index * gap_ms) for index, move in enumerate(moves)]


def played_out(state, *opening):
    return timed([*opening, *careless_moves(replayed(state, opening))])


def test_a_needless_pong_of_a_wind_costs_one_tile():
    [lesson] = lessons(A_KONG_TO_MAKE, played_out(A_KONG_TO_MAKE, "d1e1"))
    assert lesson == (
        1,
        5_000,
        "This swap made a pung of East. The fourth East, already on the board, can now never be "
        f"claimed. Better: swap {swap_name(lesson.better)}, and take all four as a kong.",
        solve(A_KONG_TO_MAKE).line[0],
    )


def test_the_wrong_chow_names_the_tiles_that_it_stranded():
    state = position("1m 6m 5m 9p 9p 8s", "2m 3m 9p 4m 7s 8s 8s")
    lesson, *_ = lessons(state, played_out(state, "c1d1"))
    assert lesson[:3] == (
        1,
        15_000,
        "This swap made a chow of 2-3-4 characters. Now a 1, a 5 and a 6 of characters can never "
        f"be claimed. Better: swap {swap_name(lesson.better)}, and aim for 1-2-3 and 4-5-6. "
        "Playing on from there clears all the characters.",
    )
    end = replayed(state.play(lesson.better), solve(state.play(lesson.better)).line)
    assert not any(face.endswith("m") for face in tiles_in(end))


def test_breaking_up_a_suit_is_blamed_only_for_the_tiles_that_it_added():
    state = position("1m 5m 3m 8m 2m 3m 9m", "3m 4m 1z 5m 2z 3m 5m")
    lesson, *_ = lessons(state, played_out(state, "c1d1"))
    assert lesson.cost_ms == 3 * 5_000
    assert "Other characters needed those tiles, so 3 more were left at the end." in lesson.text
    assert lesson.text.endswith(
        "3-3-3 and 5-5-5. Playing on from there leaves only 3 of the characters."
    )


def test_a_loss_that_no_line_avoids_is_nobodys_fault():
    state = position("1m 1m 3m 2m")
    assert lessons(state, played_out(state)) == []


def test_the_solvers_own_game_teaches_nothing():
    assert lessons(A_KONG_TO_MAKE, timed(solve(A_KONG_TO_MAKE).line)) == []


def test_dithering_costs_the_wasted_swaps_but_not_the_pause_among_them():
    moves = [("d1e1", 0), ("d1e1", 500), ("d1e1", 1_000), ("d1e1", 60_000), ("b1c1", 60_500)]
    [lesson] = lessons(position("1m 3m 2m 1z 2z"), moves)
    assert lesson == (
        1,
        2_000,
        "Making a chow of 1-2-3 characters took 5 swaps from here, when 1 would do. "
        "Better: swap c1 with b1.",
        "c1b1",
    )


@pytest.mark.parametrize(("move", "words"), [("resign", "Resigning left"), ("expire", "Time ran")])
def test_stopping_costs_the_tiles_less_the_time_to_claim_them(move, words):
    state = position("1m 3m 2m 1z 2z")
    [lesson] = lessons(state, timed(["d1e1", "d1e1", move]))
    assert (lesson.move, lesson.cost_ms) == (3, 3 * 5_000 - 1_000)
    assert lesson.text.startswith(words)
    assert lesson.text.endswith("Playing on for 1 swap leaves 2 tiles.")
    assert state.play(lesson.better).tiles_left == 2


def test_a_run_with_no_swap_can_be_studied():
    assert lessons(A_KONG_TO_MAKE, []) == []
    [lesson] = lessons(A_KONG_TO_MAKE, [("resign", 0)])
    assert (lesson.move, lesson.cost_ms) == (1, 7 * 5_000)


def test_a_board_that_died_early_is_traced_back_to_where_it_could_be_saved():
    setup = GAME.deal("j29")
    moves = played_out(GAME.start(setup))
    end = replayed(GAME.start(setup), [move for move, _ in moves])
    worst, *_ = GAME.lessons(setup, moves)
    assert f"{end.tiles_left} tiles to go, {len(end.pile)} of them in the pile" in worst.text
    retry = replayed(GAME.start(setup), [move for move, _ in moves[: worst.move - 1]])
    saved = end.tiles_left - solve(retry, 240).tiles_left
    assert 0 < worst.cost_ms < saved * 5_000


@pytest.mark.slow
def test_every_meld_named_in_a_careless_games_lessons_was_claimed_by_that_swap():
    start = GAME.start(GAME.deal("game-1"))
    moves = played_out(start)
    line = [move for move, _ in moves]
    found = lessons(start, moves)
    costs = [lesson.cost_ms for lesson in found]
    assert (len(found), costs) == (5, sorted(costs, reverse=True))
    assert sum(costs) <= replayed(start, line).tiles_left * 5_000
    honours = sum(face.endswith("z") for face in tiles_in(replayed(start, line)))
    assert any(f"This run lost {honours} winds and dragons" in lesson.text for lesson in found)
    suits = {"characters": "m", "circles": "p", "bamboo": "s"}
    named = 0
    for lesson in found:
        before, after = (tiles_in(replayed(start, line[: lesson.move + n])) for n in (-1, 0))
        for ranks, suit in re.findall(r"chow of ([\d-]+) (\w+)", lesson.text):
            assert {rank + suits[suit] for rank in ranks.split("-")} <= set(before - after)
            named += 1
    assert named
