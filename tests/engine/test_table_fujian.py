"""Fujian's Golds and scoring. Every figure is worked out from the rules."""

from collections import Counter

import pytest

from mahjong_engine import IllegalMove
from mahjong_engine.table import FUJIAN
from mahjong_engine.table.ruleset import WinningTile
from tests.engine.table_hands import GOLD, discard, go_round, holding, lines, rigged, settle, tiles

PLAIN = "123456789m 123456p 55s"


def worth(hand, source="discard", **rest):
    return FUJIAN.rules.worth(holding(FUJIAN, hand, **rest), WinningTile(tiles(hand)[0], source))


@pytest.mark.parametrize(
    ("hand", "rest", "total"),
    [
        (PLAIN, {}, 1),
        (PLAIN, {"bonus": "1177z"}, 1 + 4),
        ("12456789m G 123456p 55s", {}, 1 + 1),
        ("123456789m 123p 55s", {"melds": "[7777p]"}, 1 + 2),
        ("123456789m 123p 55s", {"melds": "7777p"}, 1 + 1),
        ("123456789m 55s", {"melds": "777p 123p"}, 1),
        (PLAIN, {"source": "wall"}, 1 * 2),
        (PLAIN, {"source": "kong"}, 1 * 2),
        (
            "12456789m G 55s",
            {"melds": "[7777p] 8888p", "bonus": "123z", "source": "wall"},
            (1 + 3 + 1 + 2 + 1) * 2,
        ),
        # Three Golds doubles once, though it is also a self-draw.
        ("147m 147p 147s 258m 25p GGG", {"source": "wall", "bonus": "1z"}, (1 + 1 + 3) * 2 + 20),
        # Golden Pair, and then two Golds that are needed elsewhere.
        ("123456789m 123456p GG", {}, 1 + 2 + 30),
        ("123456789m 123456p GG", {"source": "wall"}, (1 + 2) * 2 + 30),
        ("GG", {"melds": "123m 456m 789m 123p 456p", "source": "wall"}, (1 + 2) * 2 + 30),
        ("12456789m 12456p 55s GG", {}, 1 + 2),
        ("123456789m 12456p GGG", {"source": "wall"}, (1 + 3) * 2 + 20),
        # The Golds could also be read as 5s and a tile of the pair, which is worth less.
        ("123456789m 123p 555s GG", {}, 1 + 2 + 30),
        # All One Suit.
        ("11122234555678999m", {}, 1 + 60),
        ("11122234555678999m", {"source": "wall", "bonus": "7z"}, (1 + 1) * 2 + 60),
        ("1112223455678999m G", {}, 1 + 1 + 60),
        ("11122234555678m", {"melds": "999m"}, 1 + 60),
        ("11122234555678m", {"melds": "999p"}, 1),
        ("11122234555678m", {"melds": "[9999p]"}, 1 + 2),
        ("111222345678999m GG", {}, 1 + 2 + 30 + 60),
        ("11122234567899m GGG", {"source": "wall"}, (1 + 3) * 2 + 20 + 60),
        ("1112223456789m GGG", {"source": "wall"}, (1 + 3) * 2 + 20),
        ("14799m GGG", {"source": "wall", "melds": "222m 555m 888m"}, (1 + 3) * 2 + 20),
    ],
)
def test_a_hand_scores_what_the_rules_say(hand, rest, total):
    assert worth(hand, **rest).total == total


def test_the_score_is_itemised_in_the_order_of_the_rules():
    found = worth("222345678m GG", "wall", melds="[1111m] 9999m", bonus="147z")
    assert found.lines == (
        ("Win", 1),
        ("Bonus tiles", 3),
        ("Golds", 2),
        ("Concealed kongs", 2),
        ("Exposed kongs", 1),
        ("Doubled for a self-draw", 9),
        ("Golden Pair", 30),
        ("All One Suit", 60),
    )
    assert found.groups[-1].tiles == (GOLD, GOLD)


def test_an_incomplete_hand_with_two_golds_is_no_win():
    assert worth("147m 147p 147s 258m 258p GG", "wall") is None


def test_the_set_is_the_suits_the_winds_and_the_red_dragons():
    faces = tiles("123456789m 123456789p 123456789s 12347z")
    assert Counter(FUJIAN.deal("set")["wall"]) == dict.fromkeys(faces, 4)


def test_bonus_tiles_are_replaced_from_the_dealer_on_and_then_the_gold_is_flipped():
    state = rigged(FUJIAN, {0: "1z", 2: "2z"}, far_end="7z 1m 2m 3z 4z G")
    assert [player.bonus for player in state.players] == [("1z", "7z", "3z", "4z"), (), ("2z",), ()]
    assert [len(player.hand) for player in state.players] == [17, 16, 16, 16]
    assert "1m" in state.players[0].hand
    assert "2m" in state.players[2].hand
    assert (state.gold, state.wall.count(GOLD), len(state.wall)) == (GOLD, 3, 128 - 65 - 6)


def test_a_gold_cannot_be_discarded():
    with pytest.raises(IllegalMove, match="Gold cannot be discarded"):
        FUJIAN.play(rigged(FUJIAN, {0: "G"}), 0, f"discard {GOLD}")


@pytest.mark.parametrize(
    ("hand", "offer", "claims"),
    [("5m GG", "5m", []), ("55m G", "5m", ["pung"]), ("8s G", "7s", [])],
)
def test_a_gold_is_no_part_of_a_claimed_meld(hand, offer, claims):
    rest = "1199m 114477p 114s" + " 9p" * (3 - len(tiles(hand)))
    state = FUJIAN.play(rigged(FUJIAN, {0: offer, 1: f"{hand} {rest}"}), 0, f"discard {offer}")
    assert FUJIAN.legal_moves(state, 1) == [*claims, "pass"]


def test_a_gold_is_no_part_of_a_kong():
    moves = FUJIAN.legal_moves(rigged(FUJIAN, {0: "555m G"}), 0)
    assert [move for move in moves if move.startswith("kong")] == []


def test_a_claim_that_would_leave_only_golds_is_not_offered():
    state = rigged(FUJIAN, {0: "1357m 5p", 1: "11335577m 55p GG 1234s"})
    for pung, spare in zip(tiles("1357m"), tiles("1234s"), strict=True):
        state = discard(FUJIAN, state, pung, {1: "pung"})
        state = go_round(FUJIAN, discard(FUJIAN, state, spare), 2)
    state = FUJIAN.play(state, 0, "discard 5p")
    assert FUJIAN.legal_moves(state, 1) == ["win", "pass"]


def test_all_three_losers_pay_for_a_win_on_a_discard_in_which_a_gold_counts():
    state = rigged(FUJIAN, {0: "5s", 2: "12456789m G 123456p 5s"})
    assert discard(FUJIAN, state, "5s", {2: "win"}).payments == (-2, -2, 6, -2)


def test_the_dealers_opening_hand_is_a_self_draw_and_may_be_declined():
    state = rigged(FUJIAN, {0: PLAIN})
    assert FUJIAN.play(state, 0, "win").payments == (6, -2, -2, -2)
    assert discard(FUJIAN, state, "5s").turn == 1


def assert_three_golds(state, winner, total):
    assert (state.is_over, state.win.winner, state.win.discarder) == (True, winner, None)
    assert lines(state.win.worth)["Three Golds"] == 20
    assert state.payments == tuple(3 * total if seat == winner else -total for seat in range(4))
    assert not FUJIAN.to_act(state)


@pytest.mark.parametrize("seat", range(4))
def test_three_golds_wins_at_the_flip(seat):
    assert_three_golds(rigged(FUJIAN, {seat: "GGG"}), seat, (1 + 3) * 2 + 20)


def test_three_golds_comes_before_the_dealers_opening_win():
    assert_three_golds(rigged(FUJIAN, {0: PLAIN, 3: "GGG"}), 3, (1 + 3) * 2 + 20)


def test_three_golds_wins_on_a_draw():
    state = rigged(FUJIAN, {1: "GG"}, draws="G")
    assert_three_golds(go_round(FUJIAN, state, 1), 1, (1 + 3) * 2 + 20)


def test_three_golds_wins_on_a_bonus_tiles_replacement():
    state = rigged(FUJIAN, {1: "GG"}, draws="1z", far_end="G 2z G")
    assert_three_golds(go_round(FUJIAN, state, 1), 1, (1 + 2 + 3) * 2 + 20)


def test_three_golds_wins_on_a_concealed_kongs_replacement():
    state = rigged(FUJIAN, {0: "5555m GG"}, far_end="G G")
    assert_three_golds(FUJIAN.play(state, 0, "kong 5m"), 0, (1 + 3 + 2) * 2 + 20)


def test_three_golds_wins_on_a_claimed_kongs_replacement():
    state = rigged(FUJIAN, {0: "5m", 2: "555m GG"}, far_end="G G")
    assert_three_golds(discard(FUJIAN, state, "5m", {2: "kong 5m"}), 2, (1 + 3 + 1) * 2 + 20)


def test_three_golds_wins_on_an_upgraded_kongs_replacement_since_nobody_may_rob_it():
    hands = {0: "5m", 1: "555m 1p GG", 2: "46m 123456789p 123s 55s"}
    state = discard(FUJIAN, rigged(FUJIAN, hands, far_end="G G"), "5m", {1: "pung"})
    state = go_round(FUJIAN, discard(FUJIAN, state, "1p"), 3)
    assert_three_golds(FUJIAN.play(state, 1, "kong 5m"), 1, (1 + 3 + 1) * 2 + 20)


def test_everyone_answers_every_discard_with_no_time_out():
    state = rigged(FUJIAN, {0: "5s", 1: "123456789m 123456p 5s"})
    state = FUJIAN.play(state, 0, "discard 5s")
    assert FUJIAN.to_act(state) == {1, 2, 3}
    assert FUJIAN.server_move(state) is FUJIAN.timer_ms(state) is None
    state = FUJIAN.play(FUJIAN.play(state, 1, "win"), 3, "pass")
    assert (state.phase, FUJIAN.to_act(state)) == ("claims", {2})
    assert settle(FUJIAN, state).win.winner == 1
