"""A price is all that the help takes off the final score."""

import pytest

from mahjong_engine.solitaire.game import Solitaire
from mahjong_engine.solitaire.help import clearing_matches, shuffle
from mahjong_engine.solitaire.prices import hint_price, price_of, rewind_price, shuffle_price
from mahjong_engine.solitaire.scoring import score_of
from tests.web.solitaire import played

START = Solitaire().start(Solitaire().deal("lantern 1"))
LINE = clearing_matches(START)


def final_score(state):
    return score_of(played(state, clearing_matches(state)), 0).points


@pytest.mark.parametrize(
    ("earlier", "move", "price"),
    [
        ([], "hint", 160),
        (["hint", *LINE[:1]], "hint", 60),
        (LINE[:1], "undo", 115),
        ([*LINE[:3], "hint"], "rewind 3", 45),
        ([*LINE[:12], "hint"], "rewind 12", 150),
        (LINE[:3], "rewind 3", 205),
        (["hint"] * 13 + LINE[:1], "hint", 20),
    ],
)
def test_the_price_is_the_fall_in_the_final_score(earlier, move, price):
    state = played(START, earlier)
    assert price_of(state, move, 0) == final_score(state) - final_score(state.play(move)) == price


def test_the_prices_on_the_buttons():
    shuffled, hinted = START.play(shuffle(START, "any")), played(START, [LINE[0], "hint"])
    assert shuffle_price(START, 0) == final_score(START) - final_score(shuffled) == 220
    assert (hint_price(START, 0), hint_price(hinted, 0), rewind_price(hinted, 1, 0)) == (160, 0, 15)
