"""Which hands are complete, how far off the others are, and what they wait for."""

import random
from collections import Counter
from functools import cache
from itertools import combinations_with_replacement, product

import pytest
from mahjong.shanten import Shanten

from mahjong_engine.table import FUJIAN, HONG_KONG, waits
from mahjong_engine.table.distance import distance, is_complete, useful_tiles
from mahjong_engine.table.groups import readings
from mahjong_engine.tiles import CHOWS, FACES, SUITED
from tests.engine.table_hands import GOLD, discard, rigged, tiles


def slow(*values):
    return pytest.param(*values, marks=pytest.mark.slow)


def one_suit_hands(size):
    def parts(faces):
        by_size = [[] for _ in range(21)]
        for counts in product(range(5), repeat=len(faces)):
            by_size[sum(counts)].append(
                [*Counter(dict(zip(faces, counts, strict=True))).elements()]
            )
        return by_size

    lows, highs = parts(SUITED[:4]), parts(SUITED[4:9])
    return (low + high for n in range(size + 1) for high in highs[n] for low in lows[size - n])


def near_wins(faces, sets, count):
    """Complete hands with up to three tiles changed. Half of them keep to one suit."""
    chance = random.Random(sets)
    while count:
        pool = chance.choice([faces, faces[:9]])
        shapes = [chow for chow in CHOWS if {*chow} <= {*pool}] + [(face,) * 3 for face in pool]
        hand = [chance.choice(pool)] * 2
        hand += [tile for shape in chance.choices(shapes, k=sets) for tile in shape]
        chance.shuffle(hand)
        changed = chance.randrange(4)
        hand[:changed] = chance.choices(pool, k=changed)
        if max(Counter(hand).values()) <= 4:
            count -= 1
            yield hand


@cache
def is_sets_and_a_pair(hand):
    """The slow, plain way, for sorted tiles."""
    if not hand:
        return True
    shapes = [hand[:1] * 3, *(chow for chow in CHOWS if chow[0] == hand[0])]
    for shape in shapes + [hand[:1] * 2] * (len(hand) % 3 == 2):
        if all(hand.count(tile) >= shape.count(tile) for tile in shape):
            rest = list(hand)
            for tile in shape:
                rest.remove(tile)
            if is_sets_and_a_pair(tuple(rest)):
                return True
    return False


@pytest.mark.parametrize(
    ("size", "hands", "wins"),
    [
        (5, 1_278, 135),
        (8, 11_385, 996),
        slow(14, 118_800, 13_259),
        slow(17, 175_725, 26_414),
    ],
)
def test_the_complete_hands_of_one_suit_are_as_many_as_they_should_be(size, hands, wins):
    verdicts = Counter(map(is_complete, one_suit_hands(size)))
    assert verdicts == {True: wins, False: hands - wins}


def test_an_independent_library_agrees_on_fourteen_tiles():
    verdicts = Counter()
    for hand in near_wins(FACES, sets=4, count=1_000):
        counts = [hand.count(face) for face in FACES]
        shanten = Shanten().calculate_shanten_for_regular_hand(counts)
        assert is_complete(hand) == any(readings(hand)) == (shanten == -1), hand
        if 4 not in counts:  # It adds a step where the wait would be a fifth copy.
            assert distance(hand, 4) == shanten + 1, hand
        verdicts[shanten == -1] += 1
    assert min(verdicts[True], verdicts[False]) > 200


@pytest.mark.parametrize(
    ("golds", "count"), [(0, 200), (1, 200), (2, 20), slow(2, 50), slow(3, 12)]
)
def test_trying_every_face_for_every_gold_agrees_on_seventeen_tiles(golds, count):
    verdicts = set()
    for hand in near_wins([face for face in SUITED if face != GOLD], sets=5, count=count):
        plain = hand[: 17 - golds]
        wins = any(
            is_sets_and_a_pair(tuple(sorted([*plain, *faces])))
            for faces in combinations_with_replacement(SUITED, golds)
        )
        hand = plain + [GOLD] * golds
        assert is_complete(hand, GOLD) == any(readings(hand, GOLD)) == wins, hand
        verdicts.add(wins)
    assert verdicts == {True, False}


@pytest.mark.parametrize(
    ("hand", "complete"),
    [
        ("12m G 55p", True),
        ("13m G 55p", True),
        ("89m G 55p", True),
        ("78s G 55p", True),
        ("1m GG 55p", True),
        ("123m 5p G", True),
        ("123m GG", True),
        ("14m G 55p", False),
        ("9m 1p G 55p", False),
        ("891m 55p", False),
        ("123z 55p", False),
        ("1122m 4455p 1177s 11z", False),
    ],
)
def test_a_gold_stands_for_any_tile_but_chows_keep_to_one_suit(hand, complete):
    assert is_complete(tiles(hand), GOLD) == complete


def test_the_useful_tiles_are_those_that_shorten_the_distance():
    for hand in near_wins(FACES, sets=5, count=60):
        hand = [*hand[:15], GOLD]
        now = distance(hand, 5, GOLD)
        nearer = {face for face in FACES if distance([*hand, face], 5, GOLD) < now}
        assert set(useful_tiles(hand, 5, GOLD)) == nearer - {GOLD}


def waits_of(game, hand, **deal):
    view = game.view(rigged(game, {1: hand}, **deal), 1)
    return {wait.pop("tile"): tuple(wait.values()) for wait in waits(view)}


def test_a_hand_does_not_wait_for_a_fifth_copy():
    assert waits_of(HONG_KONG, "123456789m 1111p") == {}
    assert list(waits_of(HONG_KONG, "123456789m 1112p")) == ["2p", "3p"]


def test_a_wait_says_how_many_are_unseen_and_how_they_would_win():
    hand = "123456m 222p 2355s"  # Concealed and with no flowers, it has 2 faan.
    assert waits_of(HONG_KONG, hand) == {"1s": (4, True, True), "4s": (4, True, True)}
    assert waits_of(HONG_KONG, hand, minimum_faan=3)["1s"] == (4, False, True)
    with_a_flower = waits_of(HONG_KONG, "123456m 222p 235s 1f", far_end="5s", minimum_faan=3)
    assert with_a_flower["1s"] == (4, False, False)


def test_thirteen_orphans_can_wait_for_any_of_them():
    assert list(waits_of(HONG_KONG, "19m 19p 19s 1234567z")) == tiles("19m 19p 19s 1234567z")


def test_a_gold_is_waited_for_only_from_the_wall():
    found = waits_of(FUJIAN, "123456789m 123p 2355s")
    assert found == {"1s": (4, True, True), "4s": (4, True, True), GOLD: (3, False, True)}


def test_on_its_turn_a_seat_learns_its_waits_for_each_discard():
    state = rigged(HONG_KONG, {0: "4s", 1: "123456m 222p 2355s"}, draws="7z")
    view = HONG_KONG.view(discard(HONG_KONG, state, "4s"), 1)
    assert [(wait["tile"], wait["unseen"]) for wait in waits(view)] == [("1s", 4), ("4s", 3)]
    assert waits(view, "1m") == waits(view, "9p") == waits(HONG_KONG.view(state, None)) == []
