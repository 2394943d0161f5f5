"""A variant of Match is a format and a name. Everything else follows from the format."""

import pickle
from dataclasses import replace
from itertools import count

import pytest

from mahjong_engine import IllegalMove, MalformedMove
from mahjong_engine.errors import BadSetup
from mahjong_engine.match import MatchState
from mahjong_engine.match.format import STANDARD
from mahjong_engine.match.game import Match
from mahjong_engine.match.hints import hint_for
from mahjong_engine.match.solver import replayed, solve
from mahjong_engine.match.stranding import certain_shortfall, stranded_in
from mahjong_engine.tiles import FULL_SET
from mahjong_engine.timed import TimedRun
from tests.engine.match_boards import Pocket, board_of

GAME = Pocket()
SETUP = GAME.deal("first")
START = GAME.start(SETUP)


def tiles_in_play(state):
    return sum(map(bool, state.board)) + len(state.pile)


def test_a_variant_deals_its_own_deck_on_its_own_board():
    assert sorted(SETUP["deck"]) == sorted(Pocket.format.deck)
    assert len(GAME.view(START, None)["board"]) == 20
    assert START.legal_moves()[-1] == "d4e4"
    with pytest.raises(MalformedMove, match="a1 to e4"):
        START.play("e4f4")


def test_a_variant_and_match_refuse_each_others_decks():
    with pytest.raises(BadSetup, match="52 tiles"):
        GAME.check(Match().deal("first"))
    with pytest.raises(BadSetup, match="136 tiles"):
        Match().check(SETUP)


def test_tiles_that_the_deal_claims_do_not_count_towards_the_goal():
    starts = [GAME.start(GAME.deal(f"draw-{n}")) for n in range(20)]
    assert len({tiles_in_play(start) for start in starts}) > 1
    assert {GAME.remaining(start) for start in starts} == {18}


@pytest.mark.parametrize(
    "certify",
    [
        GAME.certify_race,
        lambda seed: GAME.certify(seed, 700, hurried=True),
        lambda seed: GAME.certify(seed, 706, hurried=False),
    ],
    ids=["race", "hurried daily", "prepared daily"],
)
def test_a_certified_line_ends_the_run_at_the_goal_with_no_penalty(certify):
    deal = next(filter(None, (certify(f"draw-{n}") for n in range(5))))
    assert deal.setup == GAME.deal(deal.seed)
    begun = TimedRun.begin(GAME, deal.setup)
    run = begun.replay(zip(deal.line, count(0, 100), strict=False))
    assert run.ended == "played"
    assert run.score(0).details == {"tiles_left": 0, "final_ms": 100 * (len(deal.line) - 1)}
    assert 0 < tiles_in_play(run.state) <= tiles_in_play(begun.state) - 18
    with pytest.raises(IllegalMove):
        run.state.play("a1b1")


def test_the_solver_and_hints_stop_at_the_goal():
    solution, hint = solve(START, 60), hint_for(START)
    assert (solution.tiles_left, solution.stranded, hint.is_clear_proved) == (0, 0, True)
    for line in (solution.line, hint.line, GAME.clearing_line(SETUP)):
        assert replayed(START, line[:-1]).tiles_left > replayed(START, line).tiles_left == 0


@pytest.mark.parametrize(("goal", "short"), [(3, 0), (4, 1)])
def test_a_stranded_tile_costs_only_if_the_goal_needs_it(goal, short):
    board = board_of("1m 7z 2m 1z 3m")
    state = MatchState(board, (), False, replace(STANDARD, goal=goal))
    solution = solve(state)
    assert stranded_in(state).total() == 2
    assert certain_shortfall(state) == solution.stranded == solution.tiles_left == short
    assert GAME.score(replayed(state, solution.line), 0).sort_key == 5_000 * short


@pytest.mark.parametrize("level", ["novice", "steady", "expert"])
def test_a_bot_plays_a_variant_to_its_end(level):
    assert TimedRun.begin(GAME, SETUP).replay(GAME.bot_moves(START, level, "bot")).ended == "played"


def test_the_coach_measures_a_resigned_run_against_the_goal():
    [lesson] = GAME.lessons(SETUP, [("resign", 1_000)])
    assert lesson.cost_ms == 18 * 5_000
    assert "reaches the goal" in lesson.text


def test_a_state_reaches_a_worker_with_its_format_and_its_progress():
    state = replayed(START, hint_for(START).swaps)
    sent = pickle.loads(pickle.dumps(state))
    assert (sent, sent.format, sent.tiles_left) == (state, Pocket.format, state.tiles_left)


def test_the_same_tiles_under_another_goal_are_another_state():
    assert MatchState.from_seed("a") != MatchState.from_seed("a", replace(STANDARD, goal=36))


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"columns": 3}, "4 to 9"),
        ({"rows": 10}, "4 to 9"),
        ({"deck": (*FULL_SET, "1m")}, "lacks: 1m"),
        ({"deck": ("1f",)}, "lacks: 1f"),
        ({"goal": 0}, "from 1 to"),
        ({"goal": 137}, "from 1 to"),
    ],
)
def test_a_format_that_cannot_be_played_is_refused(change, cause):
    with pytest.raises(ValueError, match=cause):
        replace(STANDARD, **change)
