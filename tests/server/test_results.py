import pytest
from sqlalchemy import select

from mahjong_server.infra.outages import LAST_MINUTE_MS, RECONNECT_MS
from mahjong_server.infra.storage.schema import results
from tests.harness.databases import execute
from tests.harness.servers import HOUR
from tests.harness.waiting import eventually
from tests.harness.wire import moves_to_finish


def shuffling(count):
    """Swaps in a corner, and then a resignation, `count` moves in all."""
    return ["a1b1"] * (count - 1) + ["resign"]


def test_a_retry_after_a_lost_ack_gives_the_same_result_and_one_row(server, clock, database_url):
    player = server.join()
    run = player.daily()
    result = player.play(run, clock, 90_000)
    clock.advance(5_000)
    with player.stream(run) as stream:
        assert stream.receive() == result
        stream.burst(moves_to_finish(run))
        assert stream.until("result") == result
    assert player.run(run)["result"] | {"type": "result"} == result
    assert result["final_ms"] == 90_000 + 5_000 * result["tiles_left"]
    assert len(execute(database_url, select(results))) == 1


def test_looking_past_the_limit_is_on_the_clock_only_in_a_ranked_run(server, clock):
    player = server.join()
    ranked, practice = player.daily(), player.practice()
    clock.advance(20_000)
    assert player.play(ranked, clock, 60_000)["elapsed_ms"] == 65_000
    assert player.run(ranked)["times_ms"][0] == 5_000
    assert player.play(practice, clock, 60_000)["elapsed_ms"] == 60_000


def test_a_superhuman_ranked_run_is_held_off_the_board(server, clock):
    fast, fair = server.join("Fast"), server.join("Fair")
    held = fast.play(fast.daily(), clock, 3_999, shuffling(33))
    assert (held["status"], held["rank"]) == ("held", None)
    assert fair.play(fair.daily(), clock, 4_000, shuffling(33))["status"] == "ranked"
    assert (server.standing(), server.board()["total"]) == (["Fair"], 1)
    assert not fast.daily()["ranked"], "a held run still spent the attempt"


@pytest.mark.parametrize(("rate", "count"), [(8, 10), (0, 60)])
def test_a_drag_and_a_resignation_is_not_held_nor_any_run_when_review_is_off(
    start_server, clock, rate, count
):
    player = start_server(review_rate=rate).join()
    assert player.play(player.daily(), clock, 0, shuffling(count))["status"] == "ranked"


def test_a_run_left_open_for_an_hour_expires_at_its_deadline(server, clock):
    player = server.join()
    run = player.daily()
    clock.advance(2 * HOUR)
    result = eventually(lambda: player.run(run)["result"])
    assert (result["ended"], result["elapsed_ms"]) == ("expired", HOUR - 15_000)
    assert player.get("/me/runs", open=True).json() == []


def test_a_deadline_that_passed_while_the_server_was_off_is_met_once_it_has_listened(
    start_server, clock
):
    player = start_server().join()
    run = player.daily()
    player.server.stop()
    clock.advance(HOUR)
    player.server = start_server()
    assert player.run(run)["result"] is None
    clock.advance(RECONNECT_MS + LAST_MINUTE_MS)
    assert eventually(lambda: player.run(run)["result"])["ended"] == "expired"


def test_a_move_past_the_deadline_does_not_count(server, clock):
    player = server.join()
    run = player.practice()
    with player.stream(run) as stream:
        clock.advance(HOUR)
        stream.burst(["a1b1"])
        assert stream.until("result")["ended"] == "expired"
    assert "ack" not in [message["type"] for message in stream.heard]
    assert player.run(run)["moves"] == ["expire"]


def test_a_run_expires_at_five_thousand_moves(server):
    player = server.join()
    run = player.practice()
    with player.stream(run) as stream:
        stream.burst(["a1b1"] * 5_001)
        assert stream.until("result")["ended"] == "expired"
    assert len(player.run(run)["moves"]) == 5_000
