import pytest

from mahjong_engine import IllegalMove, MalformedMove
from mahjong_engine.match.game import Match
from mahjong_engine.timed import TimedRun
from tests.reference_games import REFERENCE_GAMES

MOVES = REFERENCE_GAMES["game-0"]["moves"]


def begin(clock_starts_by=None):
    return TimedRun.begin(Match(), Match().deal("game-0"), clock_starts_by)


def test_the_clock_runs_from_the_first_move_to_the_last():
    run = begin().play(MOVES[0], at=60_000).play("resign", at=62_500)
    assert run.ended == "resigned"
    assert run.elapsed_ms(now=999_999) == 2_500


def test_the_clock_starts_by_itself_when_looking_runs_out():
    run = begin(clock_starts_by=15_000)
    assert (run.elapsed_ms(now=9_000), run.looking_ms(now=9_000)) == (0, 6_000)
    assert (run.elapsed_ms(now=16_000), run.looking_ms(now=16_000)) == (1_000, 0)
    assert run.play(MOVES[0], at=40_000).elapsed_ms(now=40_000) == 25_000


def test_a_move_while_looking_starts_the_clock_early():
    run = begin(clock_starts_by=15_000).play(MOVES[0], at=4_000)
    assert (run.elapsed_ms(now=5_000), run.looking_ms(now=5_000)) == (1_000, 0)


def test_a_move_is_never_stamped_before_the_one_ahead_of_it():
    assert begin().play(MOVES[0], at=5_000).play(MOVES[1], at=1_000).last_move_at == 5_000


def test_resigning_at_once_ranks_below_a_slow_finish():
    resigned = begin().play("resign", at=0).score(0)
    slow = begin().replay((move, 20_000 * index) for index, move in enumerate(MOVES)).score(0)
    assert slow.points == 0 < resigned.points
    assert slow.sort_key < resigned.sort_key


def test_the_five_thousandth_move_ends_the_run_as_expired():
    run = begin().replay(("a1b1", at) for at in range(4_999))
    assert run.ended is None
    run = run.play("a1b1", at=5_000)
    assert run.ended == "expired"
    with pytest.raises(IllegalMove):
        run.play("resign", at=5_001)


def test_only_the_server_can_expire_a_run():
    with pytest.raises(MalformedMove):
        begin().play("expire", at=0)
    assert begin().replay([("expire", 0)]).ended == "expired"
