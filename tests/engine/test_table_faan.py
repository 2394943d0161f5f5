"""Hong Kong's patterns, limits and payments. Every figure is worked out from the rules."""

import pytest

from mahjong_engine.table import HONG_KONG
from mahjong_engine.table.ruleset import WinningTile
from tests.engine.table_hands import holding, lines, tiles

BARE = {"minimum_faan": 0, "automatic_faan": False, "house_extras": False, "cap": 13}
CHICKEN = {"hand": "456m 789p 234s 55s", "melds": "222m"}
SELF_DRAW, CONCEALED, MIXED = {"Self-draw": 1}, {"Concealed hand": 1}, {"Mixed One Suit": 3}
ALL_PUNGS = {"All Pungs": 3}


def worth(hand, source="discard", last=False, opening=False, bonus="1f", **rest):
    """For South in the East round, with East's flower, winning on the last tile written."""
    held = holding(HONG_KONG, hand, bonus=bonus, **{**BARE, **rest})
    assert len(held.hand) + 3 * len(held.melds) == 14
    return HONG_KONG.rules.worth(held, WinningTile(tiles(hand)[-1], source, last, opening))


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        ({}, {}),
        ({"source": "wall"}, SELF_DRAW),
        ({"source": "robbed"}, {"Robbing a kong": 1}),
        ({"source": "kong"}, {**SELF_DRAW, "Win on a kong's replacement": 1}),
        ({"last": True}, {"Last tile": 1}),
        ({"last": True, "source": "wall"}, {**SELF_DRAW, "Last tile": 1}),
        ({"melds": "[2222m]"}, CONCEALED),
        ({"bonus": ""}, {"No flowers or seasons": 1}),
        ({"bonus": "134578f"}, {}),
        ({"bonus": "2f"}, {"Own flower": 1}),
        ({"bonus": "6f"}, {"Own season": 1}),
        ({"bonus": "15f", "seat_wind": 0}, {"Own flower": 1, "Own season": 1}),
        ({"bonus": "37f", "seat_wind": 2}, {"Own flower": 1, "Own season": 1}),
        ({"bonus": "48f", "seat_wind": 3}, {"Own flower": 1, "Own season": 1}),
        ({"bonus": "12346f"}, {"All four flowers": 2, "Own season": 1}),
        ({"bonus": "25678f"}, {"Own flower": 1, "All four seasons": 2}),
        ({"melds": "555z"}, {"Dragon pung": 1}),
        ({"melds": "7777z"}, {"Dragon pung": 1}),
        ({"melds": "222z"}, {"Seat wind pung": 1}),
        ({"melds": "111z"}, {"Round wind pung": 1}),
        ({"melds": "222z", "round_wind": 1}, {"Seat wind pung": 1, "Round wind pung": 1}),
        ({"melds": "333z"}, {}),
        ({"melds": "123m"}, {"All Chows": 1}),
        ({"melds": "123m", "all_chows": 2}, {"All Chows": 2}),
        ({"melds": "2222m"}, {}),
        ({"melds": "2222m", "house_extras": True}, {"Kongs": 1}),
    ],
)
def test_one_change_to_a_hand_worth_nothing_earns_its_faan(change, expected):
    assert lines(worth(**{**CHICKEN, **change})) == expected


@pytest.mark.parametrize(
    ("hand", "melds", "expected"),
    [
        ("456m 789p 234s 33z", "123m", {}),  # All Chows needs a suit pair.
        ("222m 456m 789p 234s 55s", "", CONCEALED),
        ("456p 789p 55s", "555z 666z", {"Dragon pung": 2}),
        ("456m 789m 333z 55m", "222m", MIXED),
        ("456m 789m 345m 33z", "222m", MIXED),
        ("456m 789m 345m 99m", "222m", {"Pure One Suit": 7}),
        ("444m 777p 333s 55s", "2222m", ALL_PUNGS),
        ("999m 111p 333z 99s", "111m", {**ALL_PUNGS, "Only terminals and honours": 1}),
        ("789m 111p 333z 99s", "111m", {}),
        ("333z 444z 123m 22z", "111z", {**MIXED, "Small Four Winds": 3, "Round wind pung": 1}),
        ("666z 123m 456p 77z", "555z", {"Small Three Dragons": 5}),
        ("666z 222z 456p 77z", "555z", {**MIXED, "Small Three Dragons": 5, "Seat wind pung": 1}),
        ("666z 777z 123m 55p", "555z", {"Great Three Dragons": 8}),
        ("666z 777z 123m 55m", "555z", {**MIXED, "Great Three Dragons": 8}),
        ("222m 444m 777p 333s 55s", "", {**CONCEALED, "Four concealed pungs": 8}),
        ("444m 777p 333s 55s", "[2222m]", {**CONCEALED, "Four concealed pungs": 8}),
        ("222m 444m 777p 55s 333s", "", {**CONCEALED, **ALL_PUNGS}),  # The discard made a pung.
        # Three pungs in a row are worth more than the same tiles as chows, or less.
        ("222333444m 55s", "777p", ALL_PUNGS),
        ("222333444m 55s", "678p", {"All Chows": 1}),
        # Hands of 10 or 13 take no other tile pattern.
        ("222z 555z 666z 33z", "111z", {"All Honours": 10}),
        ("555z 666z 777z 33z", "111z", {"All Honours": 10}),
        ("999m 111p 999p 11s", "111m", {"All Terminals": 10}),
        ("1112345678999m 5m", "", {**CONCEALED, "Nine Gates": 10}),
        ("1112245678999m 3m", "", {**CONCEALED, "Nine Gates": 10}),
        ("2345678999m 5m", "111m", {"Pure One Suit": 7}),
        ("222z 333z 444z 55m", "111z", {"Great Four Winds": 13}),
        ("222z 333z 444z 55z", "111z", {"Great Four Winds": 13}),
        ("55s", "2222m 4444p [7777p] 5555z", {"Four Kongs": 13}),
        (
            "19m 19p 19s 12345677z",
            "",
            {**CONCEALED, "Thirteen Orphans": 13, "Over the cap of 13": -1},
        ),
    ],
)
def test_the_tiles_earn_these_patterns_and_no_others(hand, melds, expected):
    assert lines(worth(hand, melds=melds)) == expected


def test_a_self_drawn_pung_is_concealed():
    found = worth("222m 444m 777p 55s 333s", "wall")
    assert lines(found) == {**SELF_DRAW, **CONCEALED, "Four concealed pungs": 8}


@pytest.mark.parametrize(
    ("source", "tile"), [("wall", "opening hand"), ("discard", "first discard")]
)
def test_a_win_on_the_dealers_opening_takes_no_tile_pattern(source, tile):
    found = lines(worth("123456789m 555z 11z", source, opening=True))
    assert found[f"Win on the dealer's {tile}"] == 13
    assert not found.keys() & {"Mixed One Suit", "Dragon pung"}


@pytest.mark.parametrize("hand", ["1144m 2277p 3388s 11z", "19m 19p 159s 1234567z"])
def test_seven_pairs_and_thirteen_orphans_without_a_pair_do_not_win(hand):
    assert worth(hand, "wall") is None


@pytest.mark.parametrize("cap", [8, 10, 13])
@pytest.mark.parametrize("hand", ["666z 777z 123m 55p", "666z 777z 333z 44z"])
def test_great_three_dragons_scores_the_cap_at_a_maw_long_table(hand, cap):
    assert worth(hand, melds="555z", house_extras=True, cap=cap).total == cap


@pytest.mark.parametrize(("cap", "total"), [(8, 8), (10, 10), (13, 7 + 3 + 1)])
def test_the_total_stops_at_the_cap(cap, total):
    assert worth("444m 666m 888m 99m", "wall", melds="222m", cap=cap).total == total


@pytest.mark.parametrize("minimum", range(4))
@pytest.mark.parametrize(("bonus", "faan"), [("1f", 0), ("2f", 1), ("26f", 2), ("12346f", 3)])
@pytest.mark.parametrize("automatic", [False, True])
def test_the_automatic_faan_is_added_only_once_the_minimum_is_met(minimum, bonus, faan, automatic):
    found = worth(**CHICKEN, bonus=bonus, minimum_faan=minimum, automatic_faan=automatic)
    assert (found and found.total) == (faan + minimum * automatic if faan >= minimum else None)


def test_kongs_count_toward_the_minimum_at_a_maw_long_table():
    hand = {"hand": "456m 234s 55s", "melds": "2222m [7777p]", "minimum_faan": 2}
    assert worth(**hand, house_extras=True).total == 2
    assert worth(**hand) is None


def test_the_automatic_faan_does_not_pass_the_cap():
    rest = {"minimum_faan": 3, "automatic_faan": True, "cap": 8}
    assert worth("456m 789m 345m 99m", melds="222m", **rest).total == 8


@pytest.mark.parametrize(
    ("faan", "value"), list(enumerate([1, 2, 4, 8, 16, 24, 32, 48, 64, 96, 128, 192, 256, 384]))
)
def test_all_pay_for_a_self_draw_and_a_discarder_pays_double(faan, value):
    assert HONG_KONG.rules.debts(faan, [1, 2, 3], None) == {1: value, 2: value, 3: value}
    assert HONG_KONG.rules.debts(faan, [1, 2, 3], 2) == {2: 2 * value}


def test_maw_long_is_the_default_and_classic_differs_as_the_rules_say():
    maw_long, classic = (HONG_KONG.check_options(preset.values) for preset in HONG_KONG.presets)
    shared = {"length": "4-hands", "all_chows": 1, "cap": 10, "turn_seconds": 0}
    shared["honour_pair"] = False
    keys = ["minimum_faan", "automatic_faan", "house_extras", "faces"]
    assert maw_long == HONG_KONG.check_options({})
    assert maw_long == shared | dict(zip(keys, [1, True, True, "american"], strict=True))
    assert classic == shared | dict(zip(keys, [3, False, False, "traditional"], strict=True))
