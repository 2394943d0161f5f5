import pytest

from mahjong_engine import IllegalMove, MalformedMove
from mahjong_engine.errors import BadSetup
from mahjong_engine.solitaire.dealing import deal_layout
from mahjong_engine.solitaire.game import Solitaire
from mahjong_engine.solitaire.help import SolitaireHint, hint, shuffle
from mahjong_engine.solitaire.layout import Layout
from mahjong_engine.solitaire.pictures import drawn
from mahjong_engine.solitaire.setups import setup_of
from mahjong_engine.solitaire.state import SolitaireState

GAME = Solitaire()
ROW = drawn("Row", "1 1 1 1")
# Taking the two lone tiles leaves the other two of their face one upon the other.
TRAP = setup_of(drawn("Trap", "2   1   1   1   1"), ["1m", "1m", "1m", "2p", "2p", "1m"], 1000)


def table(layout, faces):
    return SolitaireState.from_setup(setup_of(layout, faces.split(), 1000))


def played(state, *moves):
    for move in moves:
        state = state.play(move)
    return state


def test_a_tile_between_two_others_is_blocked_until_one_flank_opens():
    state = table(ROW, "1m 2m 2m 1m")
    assert state.free == (0, 3)
    assert state.play("take 3 0").free == (1, 2)


def test_one_tile_can_cover_four():
    places = [(0, 0, 0), (2, 0, 0), (0, 2, 0), (2, 2, 0), (8, 0, 0), (1, 1, 1)]
    layout = Layout.of("Roof", places)
    assert [layout.places[tile] for tile in layout.free(layout.full)] == places[4:]


def test_one_tile_can_block_two():
    places = [(2, 0, 0), (4, 0, 0), (8, 0, 0), (0, 1, 0), (2, 2, 0), (4, 2, 0)]
    layout = Layout.of("Wedge", places)
    assert layout.free(layout.full) == [1, 2, 3, 5]


@pytest.mark.parametrize(
    ("first", "second", "match"),
    [("1f", "4f", True), ("5f", "8f", True), ("4f", "5f", False), ("1m", "1p", False)],
)
def test_flowers_match_flowers_and_seasons_seasons(first, second, match):
    assert bool(table(ROW, f"{first} 9s 9s {second}").open_pairs) == match


@pytest.mark.parametrize("move", ["take 0 1", "take 1 0"])
def test_a_tile_chosen_before_an_undo_blocked_it_again_cannot_be_taken(move):
    state = played(table(ROW, "1m 1m 1m 1m"), "take 0 3")
    assert 1 in state.free
    with pytest.raises(IllegalMove, match="place 1 is blocked"):
        played(state, "undo", move)


@pytest.mark.parametrize(
    ("move", "cause"),
    [
        ("take 1 1", "two different"),
        ("take 1 99", "no tile at place 99"),
        ("take 1 3", "no tile at place 3"),
        ("rewind 0", "1 to 1"),
        ("rewind 2", "1 to 1"),
        ("shuffle 1m 1m 1m", "same tiles"),
        ("shuffle 1m 1m 2p 2p", "same tiles"),
    ],
)
def test_an_illegal_move_is_told_why(move, cause):
    with pytest.raises(IllegalMove, match=cause):
        played(GAME.start(TRAP), "take 3 4", move)


@pytest.mark.parametrize("move", ["take 1", "take -1 2", "take 01 2", "shuffle", "shuffle 0z"])
def test_a_misspelt_move_is_malformed(move):
    with pytest.raises(MalformedMove):
        GAME.start(TRAP).play(move)


def test_tiles_that_differ_are_not_a_match():
    with pytest.raises(IllegalMove, match="do not match"):
        GAME.start(TRAP).play("take 1 3")


@pytest.mark.parametrize(
    ("moves", "hints"),
    [
        (["undo", "undo"], 0),
        (["rewind 2"], 1),
        (["hint", "rewind 2"], 1),
        (["hint", "hint", "rewind 2"], 2),
        (["hint", "rewind 1", "rewind 1"], 2),
        (["hint", "undo", "rewind 1"], 2),
        (["undo", "hint", "take 1 2", "rewind 2"], 2),
    ],
)
def test_a_rewind_costs_a_hint_unless_it_follows_one(moves, hints):
    start = GAME.start(TRAP)
    state = played(start, "take 3 4", "take 1 2", *moves)
    assert state.faces == start.faces
    assert state.hints == hints


def test_undo_reverses_matches_and_shuffles_and_refunds_nothing():
    start = GAME.start(TRAP)
    state = played(start, "hint", "take 1 2", "shuffle 2p 1m 2p 1m")
    assert state.faces == ("2p", None, None, "1m", "2p", "1m")
    state = played(state, "undo", "undo")
    assert state.faces == start.faces
    assert (state.matches, state.hints, state.shuffles) == (1, 1, 1)
    with pytest.raises(IllegalMove, match="nothing to undo"):
        state.play("undo")


def test_a_hint_sees_a_loss_while_pairs_are_still_open():
    state = played(GAME.start(TRAP), "take 1 2")
    assert state.open_pairs
    assert hint(state) == SolitaireHint("lost", rewind=1)


def test_two_tiles_one_on_the_other_cannot_be_shuffled():
    assert shuffle(played(GAME.start(TRAP), "take 1 2", "take 3 4"), "seed") is None


@pytest.mark.parametrize(
    ("last_move", "outcome"),
    [("rewind 2", "taken back"), ("shuffle 1m 1m", "was shuffled"), ("resign", "run ended")],
)
def test_a_lesson_names_the_match_that_lost_the_table_and_what_it_cost(last_move, outcome):
    log = [("take 1 2", 1000), ("pause", 1500), ("resume", 1500), ("take 3 4", 2000)]
    (lesson,) = GAME.lessons(TRAP, [*log, (last_move, 7000)])
    assert (lesson.move, lesson.cost_ms) == (1, 6000)
    assert f"{outcome} 1 match later" in lesson.text
    assert lesson.better == GAME.clearing_line(TRAP)[0] != log[0][0]


def test_matches_that_lost_nothing_teach_nothing():
    line = [(move, 1000) for move in GAME.clearing_line(TRAP)]
    for log in [], line, [line[0], ("undo", 2000)], [line[0], ("resign", 2000)]:
        assert GAME.lessons(TRAP, log) == []


def test_only_a_table_that_can_be_cleared_as_it_lies_has_a_clearing_line():
    assert played(GAME.start(TRAP), *GAME.clearing_line(TRAP)).is_clean
    assert GAME.clearing_line(setup_of(ROW, ["1m", "2m", "1m", "2m"], 1000)) is None


def test_a_shape_that_cannot_be_cleared_is_not_dealt():
    with pytest.raises(BadSetup, match="cannot be cleared"):
        deal_layout(drawn("Tower", "5   1"), "seed")


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"extra": 1}, "A table has"),
        ({"layout": 7}, "must be text"),
        ({"layout": "a\nb"}, "control character"),
        ({"places": [[0, 0, 0.5]]}, "list of"),
        ({"places": [[0, 0, 0], [1, 1, 0]]}, "overlap"),
        ({"places": [[0, 0, 0]] * 501}, "more than 500"),
        ({"places": TRAP["places"][::-1]}, "in order"),
        ({"faces": ["1m"] * 5}, "list of 6"),
        ({"faces": [["1m"]] * 6}, "tile's code"),
        ({"faces": ["1m"] * 5 + ["2m"]}, "odd number"),
        ({"par_ms": 0}, "par_ms"),
        ({"difficulty": ["Hard"]}, "must be one of"),
        ({"difficulty": "Hard", "faces": ["1m"] * 6}, "four alike"),
    ],
)
def test_a_bad_setup_is_refused_with_its_cause(change, cause):
    GAME.check(TRAP)
    with pytest.raises(BadSetup, match=cause):
        GAME.check({**TRAP, **change})
