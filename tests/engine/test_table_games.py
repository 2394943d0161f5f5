"""Games of several hands: their options, the dealer, the winds and the running scores."""

from dataclasses import replace

import pytest

from mahjong_engine.errors import BadSetup
from mahjong_engine.table import FUJIAN, HONG_KONG, TABLE_GAMES
from mahjong_engine.table.ruleset import HandScore, WinningTile
from mahjong_engine.table.state import Win

each_game = pytest.mark.parametrize("game", TABLE_GAMES.values(), ids=TABLE_GAMES)


def ended(state, winner):
    """As if `winner` had taken a point from each seat, or, with None, nobody had won."""
    payments = tuple(3 if seat == winner else -1 for seat in range(4))
    win = Win(winner, None, WinningTile("1m", "wall"), HandScore((), ()), payments)
    return replace(state, phase="over", win=None if winner is None else win)


def views_of_a_game(game, winners, **options):
    """The last view of each hand, until the game or the winners run out."""
    setup, views = game.first_setup("0", options), []
    for winner in winners:
        game.check(setup)
        state = ended(game.start(setup), winner)
        views.append(game.view(state, None))
        setup = game.next_setup(state, str(len(views)))
        assert views[-1]["result"]["ends_game"] == (setup is None)
        if setup is None:
            break
    return views


@each_game
def test_the_dealer_stays_after_winning_or_a_drawn_hand_and_scores_add_up(game):
    views = views_of_a_game(game, [0, None, 2, 1, 0, 0], length="8-hands")
    assert [view["hand_number"] for view in views] == [1, 2, 3, 4, 5, 6]
    assert [view["dealer"] for view in views] == [0, 0, 0, 1, 1, 2]
    assert [view["streak"] for view in views] == [0, 1, 2, 0, 1, 0]
    assert [seat["score"] for seat in views[-1]["seats"]] == [7, -1, -1, -5]
    assert [seat["wind"] for seat in views[-1]["seats"]] == ["West", "North", "East", "South"]


@each_game
@pytest.mark.parametrize(
    ("length", "hands"),
    [
        *[("1-hand", 1), ("4-hands", 4), ("8-hands", 8), ("16-hands", 16)],
        *[("1-round", 2 + 4), ("2-rounds", 2 + 8), ("4-rounds", 2 + 16)],
    ],
)
def test_a_game_lasts_its_hands_or_its_rounds_however_long_the_dealer_stays(game, length, hands):
    assert len(views_of_a_game(game, [0, None, *[1, 2, 3, 0] * 5], length=length)) == hands


def test_the_round_wind_moves_on_when_the_deal_has_gone_round():
    views = views_of_a_game(HONG_KONG, [1, 2, 3, 0] * 4, length="4-rounds")
    winds = ["East", "South", "West", "North"]
    assert [view["round_wind"] for view in views] == [wind for wind in winds for _ in range(4)]


def test_a_round_starts_from_the_dealer_whom_the_host_picks():
    options = {"length": "1-round", "first_dealer": 2}
    views = views_of_a_game(FUJIAN, [3, 0, 1, 2, 3], **options)
    assert [view["dealer"] for view in views] == [2, 3, 0, 1]
    state = FUJIAN.start(FUJIAN.first_setup("0", options))
    assert (FUJIAN.to_act(state), len(state.players[2].hand)) == ({2}, 17)


@each_game
def test_the_next_hand_has_a_wall_of_its_own_and_waits_for_this_one_to_end(game):
    state = game.start(game.deal("0"))
    with pytest.raises(BadSetup, match="until this one is over"):
        game.next_setup(state, "1")
    assert game.next_setup(ended(state, 0), "1")["wall"] == game.deal("1")["wall"]


@pytest.mark.parametrize(
    ("game", "options", "cause"),
    [
        (FUJIAN, [], "JSON object"),
        (FUJIAN, {"turn_seconds": 10}, "no option 'turn_seconds'"),
        (FUJIAN, {"first_dealer": 4}, "first_dealer"),
        (FUJIAN, {"first_dealer": True}, "first_dealer"),
        (HONG_KONG, {"cap": 10.0}, "8, 10, 13"),
        (HONG_KONG, {"automatic_faan": 1}, "true, false"),
        (HONG_KONG, {"length": ["1-hand"]}, "length"),
    ],
)
def test_a_bad_option_is_refused_by_name(game, options, cause):
    with pytest.raises(BadSetup, match=cause):
        game.first_setup("0", options)


@each_game
@pytest.mark.parametrize(
    ("key", "value"),
    [
        ("wall", ["1m"] * 128),
        ("wall", ["1m"] * 144),
        ("scores", [0, 0, 0, "0"]),
        ("dealer", 4),
        ("round_wind", -1),
        ("hand_number", True),
        ("streak", None),
        ("options", None),
    ],
)
def test_a_bad_setup_is_refused_by_name(game, key, value):
    with pytest.raises(BadSetup, match=key):
        game.check({**game.deal("0"), key: value})
