"""Defence, a learner's advice, and what explains a hand to its players."""

from collections import Counter
from itertools import chain, pairwise

import pytest

from mahjong_engine.table import FUJIAN, HONG_KONG, TABLE_GAMES, choose, waits
from mahjong_engine.table.advice import advise
from mahjong_engine.table.knowledge import wait_on
from mahjong_engine.table.ruleset import WinningTile
from mahjong_engine.tiles import FACES
from tests.engine.table_hands import holding, lines, lively_hands, meld, rigged, tiles

each_game = pytest.mark.parametrize("game", TABLE_GAMES.values(), ids=TABLE_GAMES)


def facing(game, hand, melds):
    """Seat 0's view when seat 2 shows these melds, late in the hand."""
    state = rigged(game, {0: hand})
    shown = tuple(map(meld, melds.split()))
    rival = state.players[2]
    rival = rival._replace(
        hand=rival.hand[3 * len(shown) :], melds=shown, discards=tuple(tiles("11699m 12888s"))
    )
    return game.view(state.with_player(2, rival), 0)


@pytest.mark.parametrize(
    ("game", "hand", "one_suit", "mixed"),
    [
        (HONG_KONG, "234m 4578m 3467s 77z 2p", "345p 678p 999p", "345p 678m 999p"),
        (FUJIAN, "123m 2245m 78m 23467s 77s 2p", "345p 678p 999p 456p", "345p 678m 999p 456p"),
    ],
)
def test_an_expert_keeps_the_suit_that_another_seat_is_plainly_collecting(
    game, hand, one_suit, mixed
):
    threatened = facing(game, hand, one_suit)
    assert choose(game, facing(game, hand, mixed), "expert", "") == "discard 2p"
    assert choose(game, threatened, "expert", "", may_defend=False) == "discard 2p"
    assert choose(game, threatened, "expert", "") != "discard 2p"
    assert advise(game, threatened).reason.startswith("Another player shows a big hand")


def test_a_novice_does_not_defend():
    view = facing(HONG_KONG, "234m 4578m 3467s 77z 2p", "345p 678p 999p")
    for seed in "abcde":
        careless = choose(HONG_KONG, view, "novice", seed, may_defend=False)
        assert choose(HONG_KONG, view, "novice", seed) == careless


@pytest.mark.parametrize(
    ("hand", "move", "reason"),
    [
        (
            "34m 123456789p 11s 7z",
            "discard 7z",
            "A lone wind or dragon can never join a chow. "
            "You would be one tile away, with 8 unseen to win on.",
        ),
        (
            "3478m 123456p 11s 9s 5s",
            "discard 9s",
            "It is near none of your other tiles. "
            "You would be 2 tiles away, with 16 unseen that help.",
        ),
        ("345m 123456789p 11s", "win", "Your hand is a win."),
    ],
)
def test_advice_gives_a_move_and_its_reason(hand, move, reason):
    advice = advise(HONG_KONG, HONG_KONG.view(rigged(HONG_KONG, {0: hand}), 0))
    assert (advice.move, advice.reason) == (move, reason)


@each_game
def test_advice_is_a_legal_move_and_comes_only_on_a_seats_own_turn(game):
    for _, _, states in lively_hands(game):
        for state in states[::7]:
            for seat in (state.turn, (state.turn + 1) % 4, None):
                advice = advise(game, game.view(state, seat))
                assert bool(advice) == (state.phase == "turn" and seat == state.turn)
                assert not advice or advice.move in game.legal_moves(state, seat)


@each_game
def test_every_claimed_meld_names_the_discard_that_fed_it(game):
    claims = 0
    for _, _, states in lively_hands(game):
        fed = {seat: [] for seat in range(4)}
        for before, after in pairwise(states):
            for seat in range(4):
                if len(after.players[seat].melds) > len(before.players[seat].melds):
                    fed[seat].append((before.turn, before.offer) if before.offer else (None, None))
                    claims += bool(before.offer)
        for seat, shown in enumerate(game.view(states[-1], None)["seats"]):
            assert [(each["fed_by"], each["fed_tile"]) for each in shown["melds"]] == fed[seat]
    assert claims > 10


@pytest.mark.parametrize("is_allowed", [False, True])
def test_all_chows_takes_a_pair_of_honours_only_if_the_host_allows_it(is_allowed):
    held = holding(HONG_KONG, "123456m 234p 678s 77z", honour_pair=is_allowed)
    worth = HONG_KONG.rules.worth(held, WinningTile("1m", "discard"))
    assert ("All Chows" in lines(worth)) == is_allowed
    setup = HONG_KONG.first_setup("seed", {"honour_pair": is_allowed})
    assert ("honour_pair" in setup["options"]) == is_allowed
    assert HONG_KONG.start(setup).options["honour_pair"] is is_allowed


@each_game
def test_the_sentences_on_payment_end_with_what_the_winner_is_paid(game):
    for total in range(14):
        for discarder in None, 1:
            paid = sum(game.rules.debts(total, [1, 2, 3], discarder).values())
            assert f": {paid:,}" in game.rules.explain_debts(total, discarder is None)[-1]


@each_game
def test_the_examples_use_real_tiles_and_a_whole_hand_scores_as_its_caption_says(game):
    assert set(game.rules.examples) <= {section.heading for section in game.reference}
    for caption, groups, gold in chain(*game.rules.examples.values()):
        shown = [*chain(*groups)]
        assert Counter(shown) <= Counter(game.rules.tiles)
        if len(shown) == 3 * game.rules.sets + 2:
            held = holding(game, " ".join(shown))._replace(gold=gold)
            worth = game.rules.worth(held, WinningTile(shown[0], "discard"))
            assert caption in lines(worth) or caption.startswith("A winning hand")


@pytest.mark.parametrize(
    ("game", "hand"),
    [
        (HONG_KONG, "19m 19p 19s 1234567z 5m"),
        (HONG_KONG, "119m 19p 19s 123456z 5m"),
        (HONG_KONG, "1112345678999p 5m"),
        (FUJIAN, "1479m 14789p 12458s GG 5m"),
        (FUJIAN, "123456789p 111s 46s 7s G 5m"),
        (FUJIAN, "123456789p 111222s G 5m"),
    ],
)
def test_the_waits_are_those_that_trying_every_face_finds(game, hand):
    state = game.play(rigged(game, {0: hand}), 0, "discard 5m")
    faces = [face for face in FACES if face not in game.rules.bonus_faces]
    tried = [face for face in faces if wait_on(game.rules, state.holding(0), face, 0)]
    assert [wait["tile"] for wait in waits(game.view(state, 0))] == tried != []
