"""What every game must do. It runs over the registry, a variant, and a toy with hidden moves."""

import copy
import inspect
import json
import random
from functools import cache
from itertools import permutations

import pytest

from mahjong_engine import IllegalMove, MalformedMove, MoveError
from mahjong_engine.errors import BadSetup
from mahjong_engine.game import Game, RaceGame, SoloGame
from mahjong_engine.registry import GAMES, RACE_GAMES, SOLO_GAMES, TABLE_GAMES
from mahjong_engine.timed import TimedRun
from tests.engine.match_boards import Pocket
from tests.engine.toy_game import SealedBids

SEEDS = ["first", "two", "牌 3"]


@pytest.fixture(
    params=[*GAMES.versions.values(), Pocket(), SealedBids()], ids=lambda game: game.name
)
def game(request):
    return request.param


def server_moves(game, state):
    """A table's server may owe a move too, as the actor None."""
    due = game.name in TABLE_GAMES and game.server_move(state)
    return [due.move] if due else []


@cache
def playout(game, seed, limit=120):
    """Random play: the log of (actor, move), and every state from the first."""
    chance = random.Random(seed)
    log, states = [], [game.start(game.deal(seed))]
    while len(log) < limit:
        moves = {seat: game.legal_moves(states[-1], seat) for seat in game.to_act(states[-1])}
        moves[None] = server_moves(game, states[-1])
        actors = [actor for actor in (None, *range(game.seats)) if moves.get(actor)]
        if not actors:
            break
        actor = chance.choice(actors)
        log.append((actor, chance.choice(moves[actor])))
        states.append(game.play(states[-1], *log[-1]))
    return log, states


def every_state(game):
    return [state for seed in SEEDS for state in playout(game, seed)[1]]


def through_json(value):
    return json.loads(json.dumps(value))


def test_the_registry_holds_every_game_under_its_own_name():
    assert list(GAMES) == ["match", "sprint", "solitaire", "fujian", "hong-kong"]
    assert [game.name for game in GAMES.values()] == list(GAMES)


def test_a_game_has_all_that_its_interfaces_promise(game):
    promised = {Game: True, SoloGame: game.name in SOLO_GAMES, RaceGame: game.name in RACE_GAMES}
    for interface in filter(promised.get, promised):
        names = [*inspect.get_annotations(interface), *vars(interface)]
        assert [name for name in names if name[0] != "_" and not hasattr(game, name)] == []


def test_the_seed_decides_the_deal(game):
    assert game.deal("first") == game.deal("first") != game.deal("two")


@pytest.mark.parametrize("name", GAMES)
def test_a_deal_passes_the_games_check_and_a_damaged_one_does_not(name):
    game = GAMES[name]
    setup = through_json(game.deal("first"))
    game.check(setup)
    for damaged in ({}, *(dict.fromkeys(setup, junk) for junk in (None, 7, "5m", [[]]))):
        with pytest.raises(BadSetup):
            game.check(damaged)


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
    log, states = playout(game, "first")
    for (_, move), state in zip(log, states, strict=False):
        for seat in set(range(game.seats + 1)) - game.to_act(state):
            with pytest.raises(IllegalMove):
                game.play(state, seat, move)


@pytest.mark.parametrize("text", ["", " ", "\0", "no such move", "🀄" * 50, "expire"])
def test_nonsense_is_malformed(game, text):
    state = game.start(game.deal("first"))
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
    start = game.start(game.deal("first"))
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
    start = game.start(game.deal("first"))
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
    assert game.remaining(quick.state) < game.remaining(start.state)
    with pytest.raises(MoveError):
        game.play(quick.state, 0, moves[-1])
