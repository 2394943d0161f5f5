import pytest

from mahjong_engine import IllegalMove, MalformedMove, UnplayableSeed
from mahjong_engine.match import MatchState
from mahjong_engine.match.byte_tables import could_meld
from mahjong_engine.match.codes import encoded
from mahjong_engine.match.format import STANDARD
from mahjong_engine.match.game import Match
from tests.engine.match_boards import board_of, position
from tests.reference_games import REFERENCE_GAMES


def written(board):
    return " ".join(tile or "--" for tile in board)


@pytest.mark.parametrize("seed", REFERENCE_GAMES)
def test_a_reference_game_is_reproduced_wave_by_wave(seed):
    game = REFERENCE_GAMES[seed]
    assert Match().deal(seed) == {"deck": game["deck"].split()}
    state = MatchState.from_seed(seed)
    assert written(state.board) == game["start"]
    for move, waves in zip(game["moves"], game["waves"], strict=True):
        state = state.play(move)
        assert [sorted(wave) for wave in state.waves] == [sorted(wave) for wave in waves]
    assert state.is_over
    assert written(state.board) == game["end"]
    assert state.tiles_left == game["tiles_left"]


@pytest.mark.parametrize(
    ("rows", "claims"),
    [
        (["4m 5m 6m"], [("chow", "a1 b1 c1")]),
        (["6p 5p 4p"], [("chow", "a1 b1 c1")]),
        (["4m 6m 5m"], []),
        (["8s 9s 1s"], []),
        (["4m 5p 6s"], []),
        (["1z 2z 3z"], []),
        (["5z 6z 7z"], []),
        (["7z", "7z", "7z"], [("pong", "a1 a2 a3")]),
        (["1z 1z 1z 1z"], [("kong", "a1 b1 c1 d1")]),
        (["1m 2m 3m 4m"], [("chow", "a1 b1 c1 d1")]),
        (["1m 2m 3m 2m 1m"], [("chow", "a1 b1 c1"), ("chow", "c1 d1 e1")]),
        (["1z 5s 2z", "4s 5s 6s", "3z 5s 4z"], [("pong", "b1 b2 b3"), ("chow", "a2 b2 c2")]),
        (["3m", "1z 2z 3z 4z 5z 1m 2m"], []),
    ],
)
def test_melds_are_found_and_named(rows, claims):
    found = STANDARD.tables.claims_on(encoded(board_of(*rows)))
    assert [
        (name, " ".join(STANDARD.grid.names[c] for c in cells)) for name, cells in found
    ] == claims


def test_a_tile_slides_into_a_gap_and_falls():
    state = position("1m", "9p", "2m -- -- 3m").play("a3b3")
    assert state.board == board_of("9p", "2m 1m -- 3m")


def test_swapping_equal_tiles_is_legal_and_changes_nothing():
    state = position("1z 1z 2z 1z")
    assert state.play("a1b1") == state


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ("a1c1", "share a side"),
        ("a1b2", "share a side"),
        ("a1a1", "share a side"),
        ("g1a2", "share a side"),
        ("e1f1", "Both cells are empty"),
        ("a1a2", "only sideways"),
    ],
)
def test_an_illegal_swap_says_why(move, reason):
    with pytest.raises(IllegalMove, match=reason):
        position("1z 1z 2z 1z").play(move)


@pytest.mark.parametrize("move", ["", "a1", "a1b", "a1b1 ", "A1B1", "h1g1", "a5a6", "a1b1c1"])
def test_text_that_names_no_two_cells_is_malformed(move):
    with pytest.raises(MalformedMove):
        position("1z 1z 2z 1z").play(move)


def test_no_move_follows_the_end():
    state = position("1z 1z 2z 1z 3z").play("c1d1")
    assert state.is_over
    assert state.legal_moves() == []
    with pytest.raises(IllegalMove, match="over"):
        state.play("d1e1")


def test_the_game_goes_on_while_a_meld_is_possible_anywhere():
    assert could_meld(encoded(board_of("7s -- 1z -- 9s -- 8s")))
    assert not could_meld(encoded(board_of("7s 7s 1z 2z 3z 9s 9s")))


def test_a_seed_that_is_over_at_the_deal_is_refused():
    with pytest.raises(UnplayableSeed):
        Match().deal("s18664")


def test_the_pile_counts_against_the_score():
    score = Match().score(MatchState.from_seed("game-0"), elapsed_ms=1_005)
    assert score.details == {"tiles_left": 136, "final_ms": 681_005}
    assert score.points == 31_900
