"""What Sprint changes in Match, and the average by which it is judged."""

from itertools import accumulate

import pytest

from mahjong_engine.match.game import Match
from mahjong_engine.match.sprint import Sprint
from mahjong_engine.records import average_of_five

SPRINT, MATCH = Sprint(), Match()


def test_it_is_matchs_game_until_36_tiles_have_been_claimed_since_the_deal():
    claimed_by_deals = set()
    for seed in map(str, range(12)):
        deal = SPRINT.deal(seed)
        assert deal == MATCH.deal(seed)
        sprint, match = SPRINT.start(deal), MATCH.start(deal)
        claimed_by_deals.add(136 - match.tiles_left)
        line = SPRINT.demo_moves(sprint)
        played = (accumulate(line, type(start).play, initial=start) for start in (sprint, match))
        for short, full in zip(*played, strict=True):
            short_of_36 = max(0, 36 - (match.tiles_left - full.tiles_left))
            assert (short.board, short.is_over) == (full.board, full.is_over or not short_of_36)
            assert SPRINT.score(short, 1_000).sort_key == 1_000 + 5_000 * short_of_36
    assert len(claimed_by_deals) > 1


@pytest.mark.parametrize(
    ("times", "average"),
    [
        ([1, 10, 10, 11, 99], 10),
        ([1, 10, 11, 11, 99], 11),
        ([7, 7, 7, 7, 7], 7),
        ([None, 10, 20, 30, 70], 40),
        ([None, 10, 20, 30, None], None),
        ([10, 20, 30, 40], None),
    ],
)
def test_an_average_drops_the_fastest_and_the_slowest(times, average):
    assert average_of_five(times) == average
