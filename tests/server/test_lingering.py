"""A busy process stores several of a run's moves at once. Here one player counts as a crowd."""

import pytest
from sqlalchemy import insert, select

from mahjong_server.infra.storage.schema import instances, moves
from mahjong_server.play.runs import tempo
from tests.harness.databases import execute
from tests.harness.waiting import eventually
from tests.reference_games import REFERENCE_GAMES

MOVES = REFERENCE_GAMES["game-0"]["moves"]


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


def test_a_conflict_in_a_shared_write_costs_only_its_own_run(server, linger, database_url):
    linger(600)
    player = server.join()
    with player.stream(player.practice()) as loser, player.stream(player.practice()) as other:
        first = min(execute(database_url, select(instances.c.id)))[0]
        execute(database_url, insert(moves).values((first, 1, 0, "c1d1", 0)))
        for stream in loser, other:
            stream.burst(["a1b1"])
            stream.ping()
        linger(0.001)
        assert loser.receive()["code"] == "conflict"
        assert other.receive() == {"type": "ack", "seq": 1}


def test_a_move_just_before_the_deadline_does_not_linger(server, linger, clock):
    player = server.join()
    with player.stream(player.practice()) as stream:
        stream.move(1, MOVES[0])
        linger(600)
        clock.advance(3_600_000 - 50)
        assert stream.move(2, MOVES[1]) == {"type": "ack", "seq": 2}
