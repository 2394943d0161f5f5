from collections import Counter
from functools import cache
from itertools import islice

import pytest

from benchmarks.solitaire_reference import kind_of
from benchmarks.solitaire_year import A_MONDAY, audit, draw, faults_in
from mahjong_engine.solitaire.careless import careless_games
from mahjong_engine.solitaire.catalogue import LAYOUTS, seed_for
from mahjong_engine.solitaire.classics import CLASSICS
from mahjong_engine.solitaire.daily import shape_for
from mahjong_engine.solitaire.game import Solitaire
from mahjong_engine.solitaire.seeded_random import SeededRandom
from mahjong_engine.solitaire.shapes import POOLS

GAME = Solitaire()
SIZES = {"small": (10, 40, 48), "medium": (8, 50, 62), "large": (9, 64, 72)}
SIZE_OF_WEEKDAY = ["small"] * 2 + ["medium"] * 2 + ["large"] * 3


@cache
def audited(day):
    return audit(day, "year", games=480)


@pytest.fixture
def fortnight():
    return [audited(A_MONDAY + day) for day in range(14)]


@pytest.fixture(
    params=[(0, 5), pytest.param(range(14), marks=pytest.mark.slow)], ids=["sample", "all"]
)
def dailies(request):
    return [audited(A_MONDAY + day) for day in request.param]


def clears(setup, line):
    state = GAME.start(setup)
    for move in line:
        state = state.play(move)
    return state.is_clean


@pytest.mark.parametrize("size", SIZES)
def test_the_shapes_are_six_tiles_wide_and_of_their_pools_size(size):
    shapes, fewest, most = SIZES[size]
    assert len(POOLS[size]) == shapes
    for shape in POOLS[size]:
        assert fewest <= len(shape.places) <= most, shape.name
        assert (shape.width, 2 <= shape.layers <= 4) == (12, True), shape.name


def test_each_classic_holds_one_whole_set():
    assert {"Turtle", "Beetle"} < {layout.name for layout in CLASSICS}
    assert len(CLASSICS) >= 8
    for layout in CLASSICS:
        faces = GAME.deal(seed_for(layout, 1))["faces"]
        assert len(set(faces)) == 42
        assert list(Counter(map(kind_of, faces)).values()) == [4] * 36


@pytest.mark.parametrize("layout", LAYOUTS, ids=lambda layout: layout.slug)
def test_a_numbered_deal_of_every_layout_can_be_cleared(layout):
    setup = GAME.deal(seed_for(layout, 1))
    GAME.check(setup)
    assert setup["layout"] == layout.name
    assert clears(setup, GAME.clearing_line(setup))


def test_a_numbered_deal_is_the_same_however_it_is_spelt():
    assert GAME.deal("moon-gate 7") == GAME.deal("Moon Gate #007") != GAME.deal("moon-gate 8")


@pytest.mark.parametrize("weekday", range(7))
def test_a_weekday_cycles_through_its_pool_and_never_repeats_the_day_before(weekday):
    pool = POOLS[SIZE_OF_WEEKDAY[weekday]]
    days = [A_MONDAY + weekday + 7 * week for week in range(len(pool))]
    assert {shape_for(day) for day in days} == set(pool)
    assert all(shape_for(day) != shape_for(day - 1) for day in days)


def test_a_daily_can_be_solved_again_and_weekends_are_harder_and_have_traps(dailies):
    monday = dailies[0]
    assert all(each.is_clearable for each in dailies)
    for each in (each for each in dailies if each.day % 7 >= 5):
        assert each.traps >= 3
        assert each.stuck_percent > monday.stuck_percent + 50


@pytest.mark.slow
def test_two_weeks_of_dailies_differ_can_be_solved_again_and_follow_the_ramp(fortnight):
    assert list(faults_in(fortnight)) == []


@pytest.mark.slow
@pytest.mark.parametrize(
    ("change", "fault"),
    [
        ({"is_clearable": False}, "cannot be cleared"),
        ({"traps": 2}, "only 2 traps"),
        ({"stuck_percent": 60}, "Sundays get"),
    ],
)
def test_the_audit_notices_a_bad_table(fortnight, change, fault):
    (found,) = faults_in([*fortnight[:-1], fortnight[-1]._replace(**change)])
    assert fault in found


@pytest.mark.slow
def test_the_audit_notices_a_repeated_table(fortnight):
    table, shape = faults_in([*fortnight[:-1], fortnight[-1]._replace(deal=fortnight[-2].deal)])
    assert "same table" in table
    assert "shape of the day before" in shape


def test_a_daily_carries_its_weekdays_par_and_a_line_that_clears_it(dailies):
    par_ms = [3000, 3400, 3800, 4300, 4800, 5400, 6000]
    names = ["Gentle", "Easy", "Steady", "Tricky", "Tough", "Hard", "Fiendish"]
    for each in dailies:
        _, setup, line = each.deal
        GAME.check(setup)
        assert setup["par_ms"] == par_ms[each.day % 7] * len(setup["faces"])
        assert setup["difficulty"] == names[each.day % 7]
        assert clears(setup, line)


def test_mondays_have_few_fours_and_many_openings_and_weekends_are_mostly_fours(dailies):
    for each in dailies:
        setup = each.deal.setup
        sizes = Counter(Counter(map(kind_of, setup["faces"])).values())
        assert sizes.keys() <= {2, 4}
        if each.day % 7 == 0:
            assert sizes[4] <= 3
            assert len(GAME.start(setup).open_pairs) >= 6
        elif each.day % 7 >= 5:
            assert sizes[4] > 3 * sizes[2]


@pytest.mark.slow
def test_a_monday_measured_afresh_gets_at_most_two_games_in_a_hundred_stuck():
    for day in range(A_MONDAY, A_MONDAY + 364, 7):
        if shape_for(day).name == "Lantern":  # One of these is too hard, but lucky in its sample.
            table = GAME.start(draw(day, "year").setup).position
            assert sum(islice(careless_games(table, SeededRandom("afresh")), 1_000)) <= 20


def test_a_seed_and_a_day_decide_the_daily(dailies):
    monday = dailies[0]
    assert GAME.certify(monday.deal.seed, monday.day, hurried=True) == monday.deal
