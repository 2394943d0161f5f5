"""The byte tables against the plain rules, move by move."""

from collections import Counter
from random import Random

import pytest

from mahjong_engine import IllegalMove
from mahjong_engine.match import MatchState
from mahjong_engine.match.format import STANDARD, MatchFormat
from mahjong_engine.match.plain_rules import PlainMatch
from mahjong_engine.match.solver.playouts import playout
from mahjong_engine.match.solver.position import SearchPosition
from mahjong_engine.match.solver.solving import finished
from mahjong_engine.tiles import FULL_SET, shuffled
from tests.engine.match_boards import Pocket

FORMATS = {
    "standard": STANDARD,
    "pocket": Pocket.format,
    "tall": MatchFormat(columns=4, rows=9, deck=FULL_SET[:72]),
    "one suit": MatchFormat(columns=4, rows=4, deck=FULL_SET[:36]),
    "largest": MatchFormat(columns=9, rows=9, deck=FULL_SET),
}


def assert_alike(state, plain):
    assert list(state.board) == [plain.tiles.get(square) for square in plain.squares.values()]
    assert list(state.pile) == plain.pile
    assert [{plain.squares[name] for name in wave} for wave in state.waves] == plain.waves
    assert (state.tiles_left, state.is_over) == (plain.tiles_left, plain.is_over)


def compare_a_game(format, seed):
    """Quick play, with any two cells tried now and then. Counts what it came across."""
    deck, chance, seen = shuffled(format.deck, seed), Random(seed), Counter()
    state, plain = MatchState.from_deck(deck, format), PlainMatch(format, deck)
    plan = []
    assert_alike(state, plain)
    while not state.is_over:
        if chance.random() < 0.1:
            move, plan = "".join(chance.choices(format.grid.names, k=2)), []
            if chance.random() < 0.8:
                move = chance.choice(list(format.tables.swaps))
        else:
            if not plan:
                route, _ = playout(SearchPosition.of(state), chance)
                plan = list(finished(state, route).line)
            move = plan.pop(0)
        if not plain.allows(move):
            with pytest.raises(IllegalMove):
                state.play(move)
            seen["refusal"] += 1
            continue
        seen["slide"] += not all(state.board[cell] for cell in format.grid.parse_swap(move))
        state = state.play(move)
        plain.play(move)
        assert_alike(state, plain)
        seen["chain"] += len(plain.waves) > 1
    with pytest.raises(IllegalMove):
        plain.play("a1b1")
    return seen


@pytest.mark.parametrize("games", [1, pytest.param(40, marks=pytest.mark.slow)])
def test_the_fast_rules_agree_with_the_plain_ones_after_every_move(games):
    seen = Counter()
    for name, format in FORMATS.items():
        for number in range(games):
            seen += compare_a_game(format, f"{name}-{number}")
    assert seen.keys() == {"refusal", "slide", "chain"}
