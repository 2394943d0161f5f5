"""Hints, rewinds and shuffles against trying every move, by rules written apart from the engine."""

from collections import Counter
from functools import cache
from random import Random

import pytest

from benchmarks.solitaire_reference import PlainTable
from mahjong_engine import IllegalMove
from mahjong_engine.solitaire.game import Solitaire
from mahjong_engine.solitaire.help import hint, shuffle
from mahjong_engine.solitaire.layout import Layout
from mahjong_engine.solitaire.moves import rewind_text, shuffle_text, take_text
from mahjong_engine.solitaire.setups import setup_of

GAME = Solitaire()


def small_table(chance):
    """A heap at half-tile offsets, with faces at random in twos, fours and sixes."""
    places = []
    for _ in range(chance.choice([8, 12, 14, 16])):
        x, y = chance.randrange(12), chance.randrange(4)
        beneath = [z for u, v, z in places if abs(u - x) < 2 and abs(v - y) < 2]
        places.append((x, y, max(beneath, default=-1) + 1))
    groups = [["1m"] * 4, ["1f", "2f", "3f", "4f"], ["2p"] * 4, ["7z"] * 2, ["9s"] * 6]
    chance.shuffle(groups)
    faces = [face for group in groups for face in group][: len(places)]
    chance.shuffle(faces)
    return GAME.start(setup_of(Layout.of("Heap", places), faces, 1000))


def tiles_of(state):
    return frozenset(tile for tile, face in enumerate(state.faces) if face)


def plain(state):
    return PlainTable(state.places, state.position.faces)


def brute_force(table):
    @cache
    def can_clear(tiles):
        return not tiles or any(can_clear(tiles - set(pair)) for pair in table.open_pairs(tiles))

    return can_clear


def is_clearable(state):
    return brute_force(plain(state))(tiles_of(state))


@pytest.fixture(scope="module")
def games():
    """Each is its states in order: random matches, and now and then any arrangement at all."""
    chance, games = Random(1), []
    for _ in range(220):
        states = [state := small_table(chance)]
        while state.tiles_left > 2 and (state.open_pairs or chance.random() < 0.5):
            if state.open_pairs and chance.random() < 0.9:
                state = state.play(take_text(*chance.choice(state.open_pairs)))
            else:
                faces = state.position.remaining_faces()
                state = state.play(shuffle_text(chance.sample(faces, len(faces))))
            states.append(state)
        games.append(states)
    return games


def test_hints_and_rewinds_agree_with_brute_force(games):
    seen = Counter()
    for states in games:
        clearable = [is_clearable(state) for state in states]
        for number, state in enumerate(states):
            advice = hint(state)
            assert advice.kind == ("safe" if clearable[number] else "lost")
            if advice.kind == "safe":
                assert is_clearable(state.play(take_text(*advice.pair)))
            else:
                ways_back = [steps for steps in range(number + 1) if clearable[number - steps]]
                assert advice.rewind == min(ways_back, default=0)
                assert advice.is_rewind_proved
            if advice.rewind:
                rewound = state.play(rewind_text(advice.rewind))
                assert rewound.faces == states[number - advice.rewind].faces
            seen[advice.kind, min(advice.rewind, 2)] += 1
    assert len(seen) == 4
    assert min(seen.values()) > 20


def test_a_shuffle_is_clearable_and_is_refused_only_where_none_could_be(games):
    refused = []
    for *_, state in games:
        move = shuffle(state, "seed")
        all_alike = PlainTable(state.places, ["1m"] * len(state.places))
        assert (move is not None) == brute_force(all_alike)(tiles_of(state))
        assert move is None or is_clearable(state.play(move))
        refused.append(move is None)
    assert 20 < sum(refused) < len(refused) - 20


def test_one_rule_decides_what_is_free_what_is_open_and_what_may_be_taken(games):
    for state in (state for states in games[:30] for state in states):
        table, tiles = plain(state), tiles_of(state)
        assert list(state.free) == GAME.view(state, 0)["free"] == table.free(tiles)
        assert list(state.open_pairs) == table.open_pairs(tiles)
        for pair in ((one, other) for one in tiles for other in tiles if one < other):
            if pair in state.open_pairs:
                assert take_text(*pair) in state.legal_moves()
                assert tiles_of(state.play(take_text(*pair))) == tiles - set(pair)
            else:
                with pytest.raises(IllegalMove):
                    state.play(take_text(*pair))


def test_the_second_solver_agrees_with_brute_force(games):
    for state, *_ in games:
        assert plain(state).can_clear(tiles_of(state)) == is_clearable(state)


def test_a_short_budget_claims_less_but_nothing_false(games):
    seen = Counter()
    for state in (state for states in games[:100] for state in states):
        advice, exact = hint(state, budget=25), hint(state)
        if advice.kind == "unproven":
            assert advice.pair in state.open_pairs
        elif advice.is_rewind_proved:
            assert advice == exact
        else:
            assert exact.kind == "lost"
        seen[advice.kind, advice.is_rewind_proved] += 1
    assert len(seen) == 4


def test_calling_a_table_a_daily_does_not_lift_its_budget():
    setup = GAME.deal("koi 1")
    assert hint(GAME.start(setup), budget=1).kind == "unproven"
    assert hint(GAME.start({**setup, "difficulty": "Hard"}), budget=1).kind == "unproven"
