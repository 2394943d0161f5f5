"""Turns, claims and kongs, under both rule sets and then Hong Kong's alone."""

from collections import Counter
from dataclasses import replace
from itertools import permutations

import pytest

from mahjong_engine import IllegalMove, MalformedMove
from mahjong_engine.table import FUJIAN, HONG_KONG, TABLE_GAMES
from tests.engine.table_hands import (
    discard,
    go_round,
    lines,
    lively_hands,
    meld,
    rigged,
    settle,
    tiles,
)

each_game = pytest.mark.parametrize("game", TABLE_GAMES.values(), ids=TABLE_GAMES)


def ready_for_5m(game, suit):
    return f"46m 123456{suit} 777{suit} 88{suit}" + f" 123{suit}" * (game is FUJIAN)


def a_bonus_tile(game):
    return "1z" if game is FUJIAN else "1f"


@each_game
def test_a_draw_comes_from_the_front_and_bonus_tiles_are_replaced_from_the_far_end(game):
    bonus = ["1z", "7z"] if game is FUJIAN else ["1f", "8f"]
    start = rigged(game, {}, draws=f"{bonus[0]} 3p", far_end=f"{bonus[1]} 2p")
    state = go_round(game, start, 1)
    assert (state.turn, state.drawn, list(state.players[1].bonus)) == (1, "2p", bonus)
    assert len(state.wall) == len(start.wall) - 3
    assert go_round(game, state, 1).drawn == "3p"


@each_game
def test_only_the_next_seat_may_chow_and_it_chooses_which(game):
    state = game.play(rigged(game, {0: "5m", 1: "3467m", 2: "3467m"}), 0, "discard 5m")
    assert game.legal_moves(state, 1) == ["chow 3m", "chow 4m", "chow 5m", "pass"]
    with pytest.raises(IllegalMove):
        game.play(state, 2, "chow 4m")
    state = settle(game, state, {1: "chow 4m"})
    assert (state.turn, state.players[1].melds) == (1, (meld("456m"),))
    assert state.players[0].discards == ()


@each_game
def test_after_a_chow_or_a_pung_a_seat_can_only_discard(game):
    state = rigged(game, {0: "5m", 1: ready_for_5m(game, "p"), 2: "555m 2222s"})
    for seat, claim in [(1, "chow 4m"), (2, "pung")]:
        moves = game.legal_moves(discard(game, state, "5m", {seat: claim}), seat)
        assert {move.split()[0] for move in moves} == {"discard"}


@each_game
@pytest.mark.parametrize(
    ("answers", "taker", "event"),
    [
        ({1: "chow 4m", 2: "pung", 3: "win"}, 3, "win"),
        ({1: "chow 4m", 2: "kong 5m", 3: "win"}, 3, "win"),
        ({1: "chow 4m", 2: "kong 5m", 3: "pass"}, 2, "kong"),
        ({1: "chow 4m", 2: "pung", 3: "pass"}, 2, "pung"),
        ({1: "chow 4m", 2: "pass", 3: "pass"}, 1, "chow"),
        ({1: "win", 2: "pung", 3: "win"}, 1, "win"),
    ],
)
def test_the_highest_claim_takes_the_tile_whoever_answers_first(game, answers, taker, event):
    hands = {0: "5m", 1: ready_for_5m(game, "p"), 2: "555m", 3: ready_for_5m(game, "s")}
    start = rigged(game, hands, far_end="1m")
    (state,) = {discard(game, start, "5m", dict(each)) for each in permutations(answers.items())}
    assert state.turn == taker
    assert state.events[-1][:2] == (event, taker)


@each_game
def test_of_two_winners_the_first_after_the_discarder_takes_the_hand(game):
    hands = {1: ready_for_5m(game, "p"), 2: "5m", 3: ready_for_5m(game, "s")}
    state = go_round(game, rigged(game, hands, draws="11m"), 2)
    assert discard(game, state, "5m", {1: "win", 3: "win"}).win[:2] == (3, 2)


@each_game
def test_a_seat_answers_once(game):
    state = game.play(rigged(game, {0: "5m", 2: "55m"}), 0, "discard 5m")
    with pytest.raises(IllegalMove, match="already answered"):
        game.play(game.play(state, 2, "pass"), 2, "pung")


@each_game
def test_a_concealed_kong_lies_face_down_and_draws_a_replacement(game):
    state = game.play(rigged(game, {0: "5555m"}, far_end="2p"), 0, "kong 5m")
    assert (state.phase, state.turn, state.drawn) == ("turn", 0, "2p")
    assert game.view(state, 0)["you"]["melds"][0]["tiles"] == tiles("5555m")
    for other in (1, None):
        view = game.view(state, other)
        unfed = {"fed_by": None, "fed_tile": None}
        assert view["seats"][0]["melds"] == [
            {"kind": "kong", "tiles": [], "concealed": True, **unfed}
        ]
        assert view["events"][-1]["kind"] == "concealed-kong"
        assert "5m" not in str(view)


@each_game
def test_an_exposed_kong_lies_face_up_and_draws_a_replacement(game):
    state = discard(game, rigged(game, {0: "5m", 3: "555m"}, far_end="2p"), "5m", {3: "kong 5m"})
    assert (state.turn, state.drawn, state.players[3].melds) == (3, "2p", (meld("5555m"),))


def with_a_pung_to_upgrade(game):
    """Seat 1 is to move and holds the fourth 5m, which seat 3 waits for."""
    hands = {0: "5m", 1: "555m 1m", 3: ready_for_5m(game, "p")}
    state = discard(game, rigged(game, hands, draws="1234s", far_end="2s"), "5m", {1: "pung"})
    return go_round(game, discard(game, state, "1m"), 3)


@each_game
def test_an_upgraded_kong_takes_the_pungs_place_and_draws_a_replacement(game):
    state = game.play(with_a_pung_to_upgrade(game), 1, "kong 5m")
    if game is HONG_KONG:
        state = settle(game, state)
    assert (state.phase, state.turn, state.drawn) == ("turn", 1, "2s")
    assert state.players[1].melds == (meld("5555m"),)


@each_game
def test_a_discard_does_not_upgrade_a_pung(game):
    state = rigged(game, {0: "5m", 1: "55m 1m", 2: "5m"})
    state = discard(game, discard(game, state, "5m", {1: "pung"}), "1m")
    assert "kong 5m" not in game.legal_moves(game.play(state, 2, "discard 5m"), 1)


@each_game
def test_an_empty_wall_is_a_drawn_hand_on_a_draw_or_any_replacement(game):
    start = rigged(game, {0: "5555m"})
    for state in (
        go_round(game, replace(start, wall=()), 1),
        go_round(game, replace(start, wall=(a_bonus_tile(game),)), 1),
        game.play(replace(start, wall=()), 0, "kong 5m"),
    ):
        result = game.view(state, None)["result"]
        assert (result["winner"], result["payments"]) == (None, [0, 0, 0, 0])


@each_game
def test_there_is_no_dead_wall(game):
    state = go_round(game, replace(rigged(game, {}), wall=("2p",)), 1)
    assert (state.phase, state.drawn) == ("turn", "2p")


@each_game
@pytest.mark.parametrize("move", ["discard", "discard 1f", "chow 8m", "chow 1z", "pung 5m", "Win"])
def test_a_move_has_one_spelling(game, move):
    with pytest.raises(MalformedMove):
        game.play(rigged(game, {}), 0, move)


@each_game
def test_every_tile_is_accounted_for_after_every_move(game):
    for setup, log, states in lively_hands(game):
        for state in states:
            found = [*state.wall, *filter(None, [state.gold])]
            for seat, (hand, melds, bonus, discards) in enumerate(state.players):
                found += [*hand, *bonus, *discards, *(t for each in melds for t in each.tiles)]
                if not state.is_over:
                    is_to_discard = state.phase == "turn" and seat == state.turn
                    assert len(hand) + 3 * len(melds) == 3 * game.rules.sets + 1 + is_to_discard
            assert Counter(found) == Counter(game.rules.tiles)
        assert sum(states[-1].payments) == 0
        assert game.replay(setup, log) == states[-1]


@each_game
def test_no_actor_moves_twice_in_a_prompt_so_a_late_move_can_be_told_from_a_new_one(game):
    for _, log, states in lively_hands(game):
        keys = [(state.prompt, actor) for state, (actor, _) in zip(states, log, strict=False)]
        assert len(set(keys)) == len(keys)
        for actor, move in log[-3:]:
            with pytest.raises(IllegalMove):
                game.play(states[-1], actor, move)


def test_hong_kong_has_144_tiles_and_east_deals_first():
    setup = HONG_KONG.deal("set")
    state = HONG_KONG.start(setup)
    assert Counter(Counter(setup["wall"]).values()) == {4: 34, 1: 8}
    assert [len(player.hand) for player in state.players] == [14, 13, 13, 13]
    assert HONG_KONG.view(state, None)["seats"][state.turn]["wind"] == "East"


def test_a_discard_stays_open_as_long_whether_or_not_anyone_can_claim_it():
    start = rigged(HONG_KONG, {0: "57z", 2: "55z"})
    unwanted, wanted = (HONG_KONG.play(start, 0, f"discard {tile}") for tile in ("7z", "5z"))
    assert (HONG_KONG.to_act(unwanted), HONG_KONG.to_act(wanted)) == (set(), {2})
    for state in (unwanted, HONG_KONG.play(wanted, 2, "pass")):
        assert HONG_KONG.server_move(state) == ("close", 1_200)
        assert HONG_KONG.play(state, None, "close").turn == 1


def test_a_seat_that_can_claim_is_waited_for_after_the_close():
    state = HONG_KONG.play(rigged(HONG_KONG, {0: "5z", 2: "55z"}), 0, "discard 5z")
    with pytest.raises(IllegalMove):
        HONG_KONG.play(state, 2, "close")
    state = HONG_KONG.play(state, None, "close")
    with pytest.raises(IllegalMove):
        HONG_KONG.play(state, None, "close")
    assert HONG_KONG.server_move(state) is None
    assert HONG_KONG.play(state, 2, "pung").turn == 2


def test_a_timers_expiry_passes_or_discards_the_tile_drawn():
    state = rigged(HONG_KONG, {0: "5z 1m", 2: "55z"}, turn_seconds=20)
    assert (HONG_KONG.timer_ms(state), HONG_KONG.timeout_move(state, 0)) == (20_000, "discard 1m")
    state = HONG_KONG.play(state, 0, "discard 5z")
    assert HONG_KONG.timeout_move(state, 2) == "pass"
    with pytest.raises(IllegalMove):
        HONG_KONG.timeout_move(state, 0)
    state = settle(HONG_KONG, state, {2: "pung"})
    assert HONG_KONG.timeout_move(state, 2) in HONG_KONG.legal_moves(state, 2)


def test_a_robbed_kong_goes_back_to_a_pung_and_its_owner_pays():
    state = HONG_KONG.play(with_a_pung_to_upgrade(HONG_KONG), 1, "kong 5m")
    assert (state.phase, HONG_KONG.legal_moves(state, 3)) == ("robbing", ["win", "pass"])
    state = settle(HONG_KONG, state, {3: "win"})
    assert state.players[1].melds == (meld("555m"),)
    faan = ["Concealed hand", "Robbing a kong", "No flowers or seasons", "Automatic faan"]
    assert lines(state.win.worth) == dict.fromkeys(faan, 1)
    assert state.payments == (0, -32, 0, 32)


def test_no_other_kong_can_be_robbed():
    hands = {0: "1111z", 1: "19m 19p 19s 2345677z"}
    assert HONG_KONG.to_act(HONG_KONG.play(rigged(HONG_KONG, hands), 0, "kong 1z")) == {0}
    hands = {0: "5m", 1: "555m", 3: ready_for_5m(HONG_KONG, "p")}
    assert HONG_KONG.to_act(discard(HONG_KONG, rigged(HONG_KONG, hands), "5m", {1: "kong 5m"})) == {
        1
    }


def test_a_hand_under_the_minimum_is_not_offered_the_win():
    for minimum, can_win in [(2, True), (3, False)]:
        hands = {1: "5m", 3: ready_for_5m(HONG_KONG, "p")}
        state = go_round(HONG_KONG, rigged(HONG_KONG, hands, minimum_faan=minimum), 1)
        state = HONG_KONG.play(state, 1, "discard 5m")
        assert ("win" in HONG_KONG.legal_moves(state, 3)) == can_win


@pytest.mark.parametrize(("far_end", "counts"), [("5m", True), ("2f 5m", False)])
def test_a_flowers_replacement_is_not_a_kongs(far_end, counts):
    state = rigged(HONG_KONG, {0: "46m 123456p 88p 7777p"}, far_end=far_end)
    found = lines(HONG_KONG.play(HONG_KONG.play(state, 0, "kong 7p"), 0, "win").win.worth)
    assert ("Win on a kong's replacement" in found) == counts
    assert "Win on the dealer's opening hand" not in found


@pytest.mark.parametrize(("wall", "is_last"), [("5m", True), ("5m 1s", False)])
def test_the_last_tile_counts_whether_it_is_drawn_or_discarded(wall, is_last):
    hands = {1: ready_for_5m(HONG_KONG, "p"), 2: ready_for_5m(HONG_KONG, "s")}
    state = go_round(HONG_KONG, replace(rigged(HONG_KONG, hands), wall=tuple(tiles(wall))), 1)
    drawn, claimed = HONG_KONG.play(state, 1, "win"), discard(HONG_KONG, state, "5m", {2: "win"})
    # Concealed, no flowers and the automatic faan are 3, and a self-draw makes 4.
    each, discarder = (24, 2 * 16) if is_last else (16, 2 * 8)
    assert drawn.payments == (-each, 3 * each, -each, -each)
    assert claimed.payments == (0, -discarder, discarder, 0)


def test_the_dealers_opening_hand_and_first_discard_score_the_limit():
    hands = {0: ready_for_5m(HONG_KONG, "p") + " 5m", 2: ready_for_5m(HONG_KONG, "s")}
    state = rigged(HONG_KONG, hands, cap=13)
    assert HONG_KONG.play(state, 0, "win").payments == (3 * 384, -384, -384, -384)
    assert discard(HONG_KONG, state, "5m", {2: "win"}).payments == (-768, 0, 768, 0)
