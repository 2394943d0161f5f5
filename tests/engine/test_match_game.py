"""Match as a server meets it: setups, certified deals, bots and rewards."""

from itertools import count, islice, pairwise
from random import Random
from statistics import mean

import pytest

from mahjong_engine.errors import BadSetup
from mahjong_engine.match.difficulty import (
    BANDS,
    HURRIED,
    THOROUGH,
    careless_results,
    suits_weekday,
)
from mahjong_engine.match.game import Match
from mahjong_engine.match.solver import replayed
from mahjong_engine.tiles import FULL_SET, shuffled
from mahjong_engine.timed import TimedRun

GAME = Match()
DECK = GAME.deal("game-0")["deck"]
MONDAY, SUNDAY = 700, 706


def first_certified(certify, *arguments):
    return next(deal for n in count() if (deal := certify(f"draw-{n}", *arguments)))


def is_a_proof(deal):
    end = replayed(GAME.start(deal.setup), deal.line)
    return deal.setup == GAME.deal(deal.seed) and end.tiles_left == 0


def fresh_difficulty(deal):
    return mean(islice(careless_results(GAME.start(deal.setup), Random("fresh")), 24))


def test_a_dealt_setup_passes_the_check():
    assert GAME.check({"deck": DECK}) is None


@pytest.mark.parametrize(
    ("setup", "cause"),
    [
        ([], "a deck and nothing else"),
        ({"deck": DECK, "pile": []}, "a deck and nothing else"),
        ({"deck": "x" * 136}, "a list of 136"),
        ({"deck": DECK[1:]}, "a list of 136"),
        ({"deck": [DECK[1], *DECK[1:]]}, "four of each"),
        ({"deck": [[], *DECK[1:]]}, "four of each"),
        ({"deck": shuffled(FULL_SET, "s18664")}, "no meld to make"),
    ],
)
def test_a_bad_setup_is_refused_with_its_cause(setup, cause):
    with pytest.raises(BadSetup, match=cause):
        GAME.check(setup)


def test_a_view_names_what_the_last_move_claimed():
    state = GAME.start({"deck": DECK}).play("c5d5")
    assert "claimed" not in GAME.view(state, None)
    assert GAME.view(state.play("c5c4"), None)["claimed"] == ["chow"]


def test_hurried_dailies_and_races_come_with_a_proof():
    assert is_a_proof(first_certified(GAME.certify, SUNDAY, True))
    assert is_a_proof(first_certified(GAME.certify_race))


def test_a_deck_that_suits_a_monday_does_not_suit_a_sunday():
    states = (GAME.start(GAME.deal(f"draw-{n}")) for n in count())
    gentle = next(state for state in states if suits_weekday(state, 0, HURRIED))
    assert not suits_weekday(gentle, 6, HURRIED)


@pytest.mark.slow
def test_a_prepared_monday_is_gentle_and_has_a_better_par_than_a_quick_search():
    deal = first_certified(GAME.certify, MONDAY, False)
    assert is_a_proof(deal)
    assert len(deal.line) < len(GAME.certify_race(deal.seed).line)
    assert fresh_difficulty(deal) < BANDS[3][0]
    assert GAME.certify(deal.seed, SUNDAY, False) is None


@pytest.mark.slow
def test_a_sunday_deck_strands_more_than_a_midweek_one_in_fresh_games():
    states = (GAME.start(GAME.deal(f"draw-{n}")) for n in count())
    state = next(state for state in states if suits_weekday(state, 6, THOROUGH))
    assert mean(islice(careless_results(state, Random("fresh")), 24)) > BANDS[3][1]


def test_a_seed_that_is_over_at_the_deal_is_never_certified():
    assert GAME.certify_race("s18664") is None
    assert not any(GAME.certify("s18664", day, True) for day in range(7))


def test_each_level_of_bot_finishes_at_a_human_pace_and_beats_the_one_below():
    start, runs = TimedRun.begin(GAME, {"deck": DECK}, clock_starts_by=0), []
    for level in ("novice", "steady", "expert"):
        moves = GAME.bot_moves(start.state, level, "a")
        assert min(later - ms for (_, ms), (_, later) in pairwise(moves)) > 1_000 / 8
        runs.append(start.replay(moves))
    assert {run.ended for run in runs} == {"played"}
    for weaker, stronger in pairwise(runs):
        assert stronger.state.tiles_left < weaker.state.tiles_left
        assert stronger.score(0).points > weaker.score(0).points


@pytest.mark.parametrize("level", ["novice", "steady", "expert"])
def test_a_bots_seed_decides_its_game_from_any_position(level):
    state = GAME.start({"deck": DECK})
    state = replayed(state, GAME.demo_moves(state)[:-25])
    first, again, other = (GAME.bot_moves(state, level, seed) for seed in "aab")
    assert first == again != other


def earned(*days):
    """From (day, seconds, tiles left)."""
    return GAME.rewards.earned_by(
        (day, 1_000 * seconds, {"tiles_left": left, "final_ms": 1_000 * seconds + 5_000 * left})
        for day, seconds, left in days
    )


@pytest.mark.parametrize(
    ("finish", "also_won"),
    [
        ((MONDAY, 185, 11), set()),
        ((MONDAY, 184, 11), {"Swift Current"}),
        ((MONDAY, 300, 10), {"Tidy Table"}),
        ((SUNDAY, 300, 1), {"Tidy Table", "The Lone Tile"}),
        ((MONDAY, 180, 0), {"Tidy Table", "Swift Current", "Clean Sweep"}),
        ((MONDAY, 179, 0), {"Tidy Table", "Swift Current", "Clean Sweep", "Gale Force"}),
        ((SUNDAY, 300, 0), {"Tidy Table", "Clean Sweep", "Sunday Sweep"}),
    ],
)
def test_one_finish_wins_exactly_the_feats_that_it_meets(finish, also_won):
    assert set(earned(finish).won_on) == {"First Race", *also_won}


def test_streaks_are_won_on_the_day_that_completes_them_and_a_gap_starts_them_again():
    days = [0, 1, *range(3, 33)]
    assert earned(*((day, 600, 20) for day in days)).won_on == {
        "First Race": 0,
        "Warming Up": 5,
        "In Stride": 9,
        "Round the Week": 9,
        "Marathon": 32,
    }


def test_a_feat_pays_once_and_a_clear_pays_every_time():
    first = (MONDAY, 300, 0)
    assert earned(first).tickets == 15 + 25 + 10 + 15 + 30
    assert earned(first, (MONDAY + 2, 300, 0)).tickets - earned(first).tickets == 15 + 25
    assert earned(first, (MONDAY + 2, 300, 20)).tickets - earned(first).tickets == 15
