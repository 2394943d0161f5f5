"""A busy process stores several of a run's moves at once. Here one player counts as a crowd."""

import pytest

from mahjong_server.runs import tempo
from tests.harness.waiting import eventually


@pytest.fixture
def linger(monkeypatch):
    def for_seconds(seconds):
        monkeypatch.setattr(tempo, "_LINGER_PER_PLAYER_S", seconds)
        monkeypatch.setattr(tempo, "_LONGEST_LINGER_S", seconds)

    return for_seconds


def test_lingering_moves_are_unstored_and_unacknowledged_until_one_ack_covers_all(server, linger):
    linger(600)
    player = server.join()
    run = player.practice()
    with player.stream(run) as stream:
        stream.burst(["a1b1", "a1b1", "a1b1"])
        assert stream.move(9, "a1b1")["code"] == "out_of_order"
        assert player.run(run)["moves"] == []
        linger(0.06)
        assert stream.receive() == {"type": "ack", "seq": 3}
        assert player.run(run)["moves"] == ["a1b1"] * 3


def test_a_last_move_a_hello_and_a_closed_socket_do_not_wait(server, linger):
    linger(600)
    player = server.join()
    run = player.practice()
    with player.stream(run) as stream:
        stream.burst(["a1b1"])
    eventually(lambda: player.run(run)["moves"])
    with player.stream(run) as stream:
        stream.burst(["a1b1"], first_seq=2)
        stream.send({"type": "hello", "token": player.token})
        assert stream.until("welcome")["seq"] == 2
        stream.burst(["a1b1", "resign"], first_seq=3)
        assert stream.receive() == {"type": "ack", "seq": 4}
        assert stream.receive()["ended"] == "resigned"
