import asyncio

import pytest
from sqlalchemy import select

from mahjong_server.infra import limits
from mahjong_server.infra.storage.database import Database
from mahjong_server.infra.storage.schema import runs
from mahjong_server.ops.admin.ending import end_runs
from mahjong_server.play.runs.session import RunSession
from mahjong_server.play.runs.writer import RunWriter
from tests.harness.servers import DAY
from tests.reference_games import REFERENCE_GAMES

MOVES = REFERENCE_GAMES["game-0"]["moves"]


def test_a_bad_hello_closes_the_socket(server):
    player = server.join()
    run = player.practice()
    for first in [
        "not json",
        b"binary",
        {"type": "hello"},
        {"type": "hello", "token": "wrong"},
        {"type": "move", "seq": 1, "move": MOVES[0]},
    ]:
        with server.socket(run["id"]) as stream:
            stream.send(first)
            assert stream.close_code() == 4401
    assert player.run(run)["moves"] == []


def test_a_socket_that_never_says_hello_is_closed(server, monkeypatch):
    monkeypatch.setattr(limits, "HELLO_TIMEOUT_S", 0.05)
    with server.socket(server.join().practice()["id"]) as stream:
        assert stream.close_code() == 4401


def test_another_players_moves_change_nothing_and_do_not_unseat_the_owner(server):
    owner, other = server.join("East"), server.join("West")
    run = owner.practice()
    with owner.stream(run) as own, server.socket(run["id"]) as intruder:
        intruder.send({"type": "hello", "token": other.token})
        assert intruder.close_code() == 4403
        assert own.move(1, MOVES[0]) == {"type": "ack", "seq": 1}
    assert owner.run(run)["moves"] == MOVES[:1]


@pytest.mark.parametrize("run_id", ["0" * 32, "x%00y"])
def test_a_run_that_does_not_exist_closes_the_socket(server, run_id):
    with server.socket(run_id) as stream:
        stream.send({"type": "hello", "token": server.join().token})
        assert stream.close_code() == 4404


def test_moves_that_arrive_together_are_each_acknowledged_or_rejected(server):
    player = server.join()
    run = player.practice()
    with player.stream(run) as stream:
        for seq, move in enumerate(MOVES[:40], 1):
            stream.burst(["a1g5"], first_seq=seq)
            stream.burst([move], first_seq=seq)
            stream.burst([move], first_seq=seq)
        stream.until("ack", seq=40)
    assert [m["seq"] for m in stream.heard if m["type"] == "rejected"] == list(range(1, 41))
    assert player.run(run)["moves"] == MOVES[:40]


def test_the_newer_socket_wins_and_sees_every_move_the_older_sent(server):
    player = server.join()
    run = player.practice()
    with player.stream(run) as older:
        older.burst(MOVES[:5])
        older.move(9, "a1b1")  # Its answer shows that the five have been read.
        with player.stream(run) as newer:
            assert newer.heard[0]["moves"] == MOVES[:5]
            assert older.close_code() == 4409
            assert newer.move(6, MOVES[5]) == {"type": "ack", "seq": 6}


def test_the_newer_socket_wins_in_another_process_too(start_server):
    here, there = start_server(), start_server()
    player = here.join()
    run = player.practice()
    with player.stream(run, here) as older, player.stream(run, there) as newer:
        assert older.close_code() == 4409
        assert newer.move(1, MOVES[0]) == {"type": "ack", "seq": 1}


async def end_every_run(database_url, clock):
    database = Database(database_url)
    async with database.read() as connection:
        run_ids = list(await connection.scalars(select(runs.c.id)))
    await end_runs(database, run_ids, clock)
    await database.close()


def test_a_socket_hears_of_an_expiry_that_another_process_made(server, clock):
    player = server.join()
    with player.stream(player.practice()) as stream:
        asyncio.run(end_every_run(server.database_url, clock))
        assert stream.receive()["ended"] == "expired"


def test_news_that_comes_during_a_hello_does_not_overtake_the_welcome(server, monkeypatch):
    really_greet = RunWriter.greet

    async def greet_after_news(writer, clock, reload):
        await writer._recorder.save(resigned(writer.session.record))
        writer.catch_up()
        await writer.drain()
        await really_greet(writer, clock, reload=reload)

    def resigned(record):
        session = RunSession(record)
        session.receive(1, "resign", record.created_at)
        return session

    monkeypatch.setattr(RunWriter, "greet", greet_after_news)
    player = server.join()
    with player.stream(player.practice()) as stream:
        assert stream.receive()["ended"] == "resigned"


def test_a_run_resumes_after_a_restart_and_midnight_with_the_clock_run_on(start_server, clock):
    clock.set("2026-03-02T23:58:00Z")
    before = start_server()
    player = before.join()
    run = player.daily()
    with player.stream(run) as stream:
        stream.move(1, "a1b1")
    before.stop()
    clock.advance(300_000)
    with player.stream(run, start_server()) as stream:
        [welcome] = stream.heard
    assert (welcome["moves"], welcome["elapsed_ms"]) == (["a1b1"], 300_000)


def test_moves_are_stamped_by_the_server_and_never_go_back(server, clock):
    player = server.join()
    run = player.practice()
    with player.stream(run) as stream:
        for seq, step in enumerate([40_000, 700, -DAY, DAY + 500], 1):
            clock.advance(step)
            stream.send({"type": "move", "seq": seq, "move": "a1b1", "at": 1, "elapsed_ms": 1})
            stream.until("ack", seq=seq)
    assert player.run(run)["times_ms"] == [0, 700, 700, 1_200]


def test_a_frame_past_the_size_limit_closes_the_socket(server):
    player = server.join()
    with player.stream(player.practice()) as stream:
        stream.burst(["a" * 20_000])
        assert stream.close_code() == 1009
