"""The bots always have an answer, and a sensible one."""

from dataclasses import replace

import pytest

from mahjong_engine import IllegalMove
from mahjong_engine.table import BOT_LEVELS, FUJIAN, HONG_KONG, TABLE_GAMES, choose
from tests.engine.table_hands import go_round, lively_hands, rigged, tiles

each_game = pytest.mark.parametrize("game", TABLE_GAMES.values(), ids=TABLE_GAMES)
each_level = pytest.mark.parametrize("level", BOT_LEVELS)


def expert(game, state, seat):
    return choose(game, game.view(state, seat), "expert", "seed")


def offered(game, tile, hand, seat=1, **deal):
    return game.play(rigged(game, {0: tile, seat: hand}, **deal), 0, f"discard {tile}")


@each_game
@each_level
@pytest.mark.parametrize("seat", [1, 2])
@pytest.mark.parametrize(
    ("hand", "claims"),
    [
        ("3467m 11447p 1147s", "chow"),
        ("55m 114477p 11447s", "pung"),
        ("555m 11447p 11447s", "kong pung"),
        ("3455m 11447p 1147s", "pung chow"),
        ("34555m 1147p 1147s", "kong pung chow"),
        ("5m 123456789p 123s", "win"),
        ("34m 123456789p 11s", "win chow"),
        ("55m 123456789p 11s", "win pung"),
        ("3455m 123456789p", "win pung chow"),
        ("34555m 123456p 11s", "win kong pung chow"),
    ],
)
def test_a_bot_answers_every_combination_of_claims(game, level, seat, hand, claims):
    state = offered(game, "5m", hand + " 666s" * (game is FUJIAN), seat)
    verbs = {move.split()[0] for move in game.legal_moves(state, seat)} - {"pass"}
    assert verbs == {verb for verb in claims.split() if verb != "chow" or seat == 1}
    for wall in (state.wall, ()) if verbs else ():
        move = choose(game, game.view(replace(state, wall=wall), seat), level, "seed")
        assert game.play(state, seat, move).answers[seat] == move
        assert (move == "win") == ("win" in verbs)


@each_game
@each_level
def test_a_bot_has_a_legal_move_in_the_oddest_positions(game, level):
    for _, _, states in lively_hands(game):
        for state in states[::9]:
            for seat in game.to_act(state):
                view = game.view(state, seat)
                assert choose(game, view, level, "seed") in view["you"]["moves"]


def test_a_bot_discards_for_the_wider_wait():
    state = rigged(FUJIAN, {0: "123456789m 111p 55s 457p"})
    assert expert(FUJIAN, state, 0) == "discard 7p"


def test_a_bot_counts_the_tiles_that_it_has_seen():
    state = rigged(FUJIAN, {0: "123456789m 111s 55s 246p"})
    for gone, kept_off in [("333p", "2p"), ("555p", "6p")]:
        seen = state.with_player(2, state.players[2]._replace(discards=tuple(tiles(gone))))
        assert expert(FUJIAN, seen, 0) == f"discard {kept_off}"


def test_a_bot_counts_its_gold_as_any_tile():
    state = rigged(FUJIAN, {0: "123456789m 111s 55p 9p 4s G"})
    assert expert(FUJIAN, state, 0) == "discard 9p"


def test_a_bot_claims_only_when_it_helps():
    assert expert(FUJIAN, offered(FUJIAN, "5p", "123456m 111s 46p 55s 78s 9m"), 1) == "chow 4p"
    assert expert(FUJIAN, offered(FUJIAN, "5p", "123456m 111s 456p 55s 8s 9m"), 1) == "pass"


def test_a_bot_declines_a_claim_that_would_leave_it_short_of_the_minimum():
    hand = {"tile": "5p", "hand": "222m 567m 46p 2355s 1f", "far_end": "3z"}
    assert expert(HONG_KONG, offered(HONG_KONG, **hand, minimum_faan=0), 1) == "chow 4p"
    assert expert(HONG_KONG, offered(HONG_KONG, **hand, minimum_faan=2), 1) == "pass"


def test_a_bot_declares_a_kong_unless_it_breaks_the_hand_or_the_wall_is_empty():
    state = rigged(HONG_KONG, {0: "5555m 123p 46p 2377s 1z"})
    assert expert(HONG_KONG, state, 0) == "kong 5m"
    assert expert(HONG_KONG, replace(state, wall=()), 0).startswith("discard")
    state = rigged(HONG_KONG, {0: "4555567m 123p 2377s"})
    assert expert(HONG_KONG, state, 0).startswith("discard")


def test_a_novice_varies_with_its_seed_but_keeps_a_ready_hand_ready():
    view = FUJIAN.view(rigged(FUJIAN, {0: "123456789m 111p 55s 457p"}), 0)
    moves = [choose(FUJIAN, view, "novice", str(seed)) for seed in range(20)]
    assert set(moves) == {"discard 7p", "discard 4p"}
    assert moves == [choose(FUJIAN, view, "novice", str(seed)) for seed in range(20)]


def test_a_novice_sometimes_overlooks_a_claim_but_never_a_win():
    for rest, answers in [("78s 1p", {"chow 4p", "pass"}), ("678s", {"win"})]:
        view = FUJIAN.view(offered(FUJIAN, "5p", f"123456m 111s 46p 55s {rest}"), 1)
        assert {choose(FUJIAN, view, "novice", str(seed)) for seed in range(20)} == answers


def test_a_bot_refuses_an_unknown_level_and_a_view_with_no_move():
    state = go_round(FUJIAN, rigged(FUJIAN, {}), 1)
    with pytest.raises(ValueError, match="novice or expert"):
        choose(FUJIAN, FUJIAN.view(state, 1), "steady", "seed")
    for seat in (0, None):
        with pytest.raises(IllegalMove):
            expert(FUJIAN, state, seat)
