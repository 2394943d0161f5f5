from dataclasses import replace

import pytest

from mahjong_engine.solitaire.game import Solitaire
from mahjong_engine.solitaire.pictures import drawn
from mahjong_engine.solitaire.setups import setup_of

GAME = Solitaire()
START = GAME.start(setup_of(drawn("Two", "1 1"), ["1m", "1m"], 50_000))
PAR = 100_000
MONDAY, FRIDAY, SATURDAY, SUNDAY = 700, 704, 705, 706


def score(elapsed_ms=PAR, extra=0, **help_taken):
    return GAME.score(replace(START, matches=extra, **help_taken).play("take 0 1"), elapsed_ms)


def earned(days, elapsed_ms=PAR, **how):
    return GAME.rewards.earned_by(
        (day, elapsed_ms, score(elapsed_ms, **how).details) for day in days
    )


@pytest.mark.parametrize(
    ("how", "points"),
    [
        ({"elapsed_ms": 0}, 1000),
        ({"elapsed_ms": PAR + 400}, 1000),  # 249.5 for time
        ({"elapsed_ms": PAR + 401}, 999),
        ({"elapsed_ms": 2 * PAR}, 875),
        ({"elapsed_ms": 3 * PAR}, 750),
        ({"elapsed_ms": 9 * PAR}, 750),
        ({"extra": 1}, 885),
        ({"extra": 11}, 750),
        ({"hints": 2}, 780),
        ({"shuffles": 1}, 780),
        ({"shuffles": 7}, 100),
    ],
)
def test_a_cleared_table_scores_as_the_rules_say(how, points):
    assert score(**how).points == points


def test_an_uncleared_table_scores_nothing():
    assert GAME.score(START, 1).points == 0


def test_points_rank_first_and_then_time():
    in_order = [score(1), score(2), score(900 * PAR), score(1, hints=3), score(2, hints=3)]
    keys = [each.sort_key for each in in_order]
    assert keys == sorted(set(keys))


@pytest.mark.parametrize(
    ("days", "how", "won", "tickets"),
    [
        ([MONDAY], {"extra": 1}, [], 15),
        ([MONDAY], {}, ["A Clean Hand"], 40 + 20),
        ([MONDAY, FRIDAY], {}, ["A Clean Hand"], 80 + 20),
        ([MONDAY], {"hints": 1, "elapsed_ms": PAR // 2 + 1}, ["Quick Hands"], 15 + 15),
        ([MONDAY], {"hints": 1, "elapsed_ms": PAR // 2}, ["Quick Hands", "Lightning Hands"], 60),
        ([FRIDAY], {"extra": 1}, [], 15),
        ([SATURDAY], {"extra": 1}, ["The Long Game"], 15 + 30),
        ([SATURDAY], {"shuffles": 1}, [], 15),
        ([SUNDAY], {"hints": 1}, ["Sunday Table"], 15 + 25),
        ([SUNDAY], {}, ["A Clean Hand", "The Long Game", "Sunday Table", "Jade Master"], 165),
        ([700, 701, 703], {"hints": 1}, [], 45),
        ([700, 701, 702], {"hints": 1}, ["Three-Day Streak"], 45 + 15),
        (range(700, 714, 2), {"hints": 1}, ["Sunday Table", "Seven Tables"], 105 + 25 + 40),
    ],
)
def test_clears_pay_tickets_and_each_achievement_pays_once(days, how, won, tickets):
    earnings = earned(days, **how)
    assert list(earnings.won_on) == ["First Table", *won]
    assert earnings.tickets == 10 + tickets


def test_a_month_of_quick_clean_hands_wins_all_eleven():
    earnings = earned(range(MONDAY, MONDAY + 30), PAR // 2)
    assert len(earnings.won_on) == len(GAME.rewards.achievements) == 11
    assert earnings.tickets == 30 * 40 + 375
    assert earnings.won_on["Full Week"] == MONDAY + 6
    assert earnings.won_on["Grand Master"] == MONDAY + 29
    assert [each.name for each in GAME.rewards.achievements if each.is_secret] == [
        "Lightning Hands"
    ]
