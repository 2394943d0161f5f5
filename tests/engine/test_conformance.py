"""What every game must do. It runs over the registry, and over a toy with hidden, joint moves."""

import copy
import json
import random
from itertools import permutations

import pytest

from mahjong_engine import IllegalMove, MalformedMove, MoveError
from mahjong_engine.registry import GAMES, SOLO_GAMES
from mahjong_engine.timed import TimedRun
from tests.engine.toy_game import SealedBids

SEEDS = ["one", "two", "牌 3"]


@pytest.fixture(params=[*GAMES.values(), SealedBids()], ids=lambda game: game.name)
def game(request):
    return request.param


def playout(game, seed, limit=120):
    """Random play: the log of (seat, move), and every state from the first."""
    chance = random.Random(seed)
    log, states = [], [game.start(game.deal(seed))]
    while game.to_act(states[-1]) and len(log) < limit:
        seat = chance.choice(sorted(game.to_act(states[-1])))
        log.append((seat, chance.choice(game.legal_moves(states[-1], seat))))
        states.append(game.play(states[-1], *log[-1]))
    return log, states


def every_state(game):
    return [state for seed in SEEDS for state in playout(game, seed)[1]]


def through_json(value):
    return json.loads(json.dumps(value))


def test_the_seed_decides_the_deal(game):
    assert game.deal("one") == game.deal("one") != game.deal("two")


@pytest.mark.parametrize("seed", SEEDS)
def test_a_stored_setup_and_log_replay_to_the_same_state(game, seed):
    log, states = playout(game, seed)
    state = game.start(through_json(game.deal(seed)))
    for seat, move in through_json(log):
        state = game.play(state, seat, move)
    assert log
    assert state == states[-1]


def test_exactly_the_seats_to_act_have_moves(game):
    for state in every_state(game):
        with_moves = {seat for seat in range(game.seats) if game.legal_moves(state, seat)}
        assert with_moves == game.to_act(state)


def test_every_legal_move_plays_and_leaves_the_old_state_alone(game):
    for state in every_state(game)[::7]:
        before = copy.deepcopy(state)
        for seat in game.to_act(state):
            for move in game.legal_moves(state, seat):
                hash(game.play(state, seat, move))
        assert state == before


def test_a_seat_that_is_not_to_act_is_refused(game):
    log, states = playout(game, "one")
    for (_, move), state in zip(log, states, strict=False):
        for seat in set(range(game.seats + 1)) - game.to_act(state):
            with pytest.raises(IllegalMove):
                game.play(state, seat, move)


@pytest.mark.parametrize("text", ["", " ", "\0", "no such move", "🀄" * 50, "expire"])
def test_nonsense_is_malformed(game, text):
    state = game.start(game.deal("one"))
    with pytest.raises(MalformedMove):
        game.play(state, min(game.to_act(state)), text)


def test_views_are_json_and_an_onlooker_sees_no_more_than_any_seat(game):
    for state in every_state(game):
        public = game.view(state, None)
        for seat in range(game.seats):
            view = game.view(state, seat)
            assert through_json(view) == view
            assert {key: view[key] for key in public} == public


def test_seats_that_act_at_once_may_arrive_in_any_order():
    game = SealedBids()
    start = game.start(game.deal("one"))
    bids = [(seat, game.legal_moves(start, seat)[0]) for seat in game.to_act(start)]
    outcomes = set()
    for order in permutations(bids):
        state = start
        for seat, move in order:
            state = game.play(state, seat, move)
        outcomes.add(state)
    assert len(bids) == 3
    assert len(outcomes) == 1


def test_a_hidden_move_shows_only_to_its_seat():
    game = SealedBids()
    start = game.start(game.deal("one"))
    low, high = (game.play(start, 0, move) for move in game.legal_moves(start, 0)[:2])
    assert game.view(low, 0) != game.view(high, 0)
    for other in (1, 2, None):
        assert game.view(low, other) == game.view(high, other)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("name", SOLO_GAMES)
def test_a_solo_game_plays_to_an_end_where_slower_ranks_lower(name, seed):
    game = SOLO_GAMES[name]
    start = TimedRun.begin(game, game.deal(seed))
    moves = game.demo_moves(start.state)
    quick, slow = (
        start.replay((move, index * pace) for index, move in enumerate(moves))
        for pace in (500, 900)
    )
    assert quick.ended == slow.ended == "played"
    assert quick.score(0).sort_key < slow.score(0).sort_key
    with pytest.raises(MoveError):
        game.play(quick.state, 0, moves[-1])
