"""Moves wait for the next flush, unless one of them ends its run."""

import pytest
from sqlalchemy import insert, select

from mahjong_server.infra.storage import move_log
from mahjong_server.infra.storage.schema import instances, moves
from tests.harness.databases import execute


@pytest.fixture
def player(server, monkeypatch):
    """The server has just flushed, and will not do so again by itself."""
    monkeypatch.setattr(move_log, "FLUSH_INTERVAL_S", 600)
    player = server.join()
    flush(player)
    return player


def flush(player):
    with player.stream(player.practice()) as stream:
        assert stream.move(1, "resign") == {"type": "ack", "seq": 1}
        assert stream.receive()["ended"] == "resigned"


def test_a_move_is_judged_and_stamped_at_once_but_acknowledged_only_when_stored(player, clock):
    with player.stream(run := player.practice()) as stream:
        for seq in 1, 2:
            stream.burst(["a1b1"], first_seq=seq)
            assert stream.move(seq + 1, "a1g5")["code"] == "illegal"
            clock.advance(100)
        assert player.run(run)["moves"] == []
        clock.advance(5_000)
        flush(player)
        assert stream.receive() == {"type": "ack", "seq": 1}
        flush(player)
        assert stream.receive() == {"type": "ack", "seq": 2}
    assert player.run(run)["times_ms"] == [0, 100]


def test_a_last_move_flushes_at_once_with_those_that_were_waiting(player):
    with player.stream(player.practice()) as stream:
        stream.burst(["a1b1"])
        assert stream.move(9, "a1b1")["code"] == "out_of_order"
        stream.burst(["resign"], first_seq=2)
        assert stream.until("result")["ended"] == "resigned"


def test_a_move_that_waits_when_its_socket_closes_is_stored(player):
    with player.stream(run := player.practice()) as stream:
        stream.burst(["a1b1"])
        assert stream.move(9, "a1b1")["code"] == "out_of_order"
    flush(player)
    assert player.run(run)["moves"] == ["a1b1"]


def test_a_conflict_in_a_shared_commit_costs_only_its_own_run(player, database_url):
    with player.stream(player.practice()) as other, player.stream(player.practice()) as loser:
        newest = max(execute(database_url, select(instances.c.id)))[0]
        execute(database_url, insert(moves).values((newest, 1, 0, "c1d1", 0)))
        for stream in loser, other:
            stream.burst(["a1b1"])
            assert stream.move(9, "a1b1")["code"] == "out_of_order"
        flush(player)
        assert loser.receive()["code"] == "conflict"
        assert other.receive() == {"type": "ack", "seq": 1}
