from hypothesis import given
from hypothesis import strategies as st

from mahjong_engine.tournament_scoring import points_for, scoring_in_words, totals_of


def ranks(**places):
    return [(total.player, total.rank) for total in totals_of(places)]


def test_the_worst_round_is_dropped_from_the_fourth_on_and_may_be_a_missed_one():
    assert totals_of({"A": [1, 3, 2]}) == [("A", 1, 250, None)]
    assert totals_of({"A": [1, 3, 2, 1]}) == [("A", 1, 280, 1)]
    assert totals_of({"A": [None, 3, None, 1]}) == [("A", 1, 170, 0)]


def test_ties_go_by_best_places_then_the_latest_round_and_are_otherwise_shared():
    assert ranks(A=[2, 3], B=[1, 6]) == [("B", 1), ("A", 2)]
    assert ranks(A=[1, 2, 3], B=[2, 1, 3]) == [("B", 1), ("A", 2)]
    assert ranks(A=[90], B=[60]) == [("B", 1), ("A", 2)]
    assert ranks(A=[1, 2], B=[1, 2], C=[3, 1]) == [("A", 1), ("B", 1), ("C", 3)]


@given(st.lists(st.integers(1, 200), min_size=1, max_size=12), st.data())
def test_giving_up_a_round_never_ranks_a_player_higher(places, data):
    quit_in = data.draw(st.integers(0, len(places) - 1))
    quitter = [None if index == quit_in else place for index, place in enumerate(places)]
    assert ranks(quitter=quitter, stayer=places) == [("stayer", 1), ("quitter", 2)]


def test_the_words_state_the_points_that_are_given():
    points = [str(points_for(place)) for place in range(1, 7)]
    assert f"gets {points[0]} points" in scoring_in_words(3)[0]
    assert ", ".join(points[1:]) in scoring_in_words(3)[0]
    assert ["dropped" in " ".join(scoring_in_words(rounds)) for rounds in (3, 4)] == [False, True]
