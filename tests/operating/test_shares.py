"""One asker's requests and sockets are counted, on every route, and cost nobody else a turn."""

import asyncio
import socket
import time
from contextlib import ExitStack, suppress
from contextvars import copy_context
from itertools import count
from types import SimpleNamespace

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.frames import Frame, Opcode

from mahjong_server.infra import limits, shares, turns
from mahjong_server.infra.limits import ByAsker
from mahjong_server.infra.problems import Problem
from mahjong_server.infra.settings import Settings
from mahjong_server.infra.shares import RequestTurn, Shares, long_wait
from mahjong_server.infra.turns import TurnsByKey, let_others_run, work_for
from mahjong_server.infra.workers.worker import Worker
from mahjong_server.ops.serving.small_reads import SocketConnection
from tests.harness.rooms import gather, look_in
from tests.harness.waiting import eventually
from tests.harness.wire import refusal

NO_REFILL = 1e-9


def test_reads_are_limited_for_each_player_and_address_but_never_stop_play(
    start_server, monkeypatch
):
    monkeypatch.setattr(limits, "REQUESTS_AT_ONCE", ByAsker(player=3, address=10))
    server = start_server(requests_per_second=NO_REFILL)
    east, west = server.join("East"), server.join("West")
    answers = [east.get(path) for path in ["/me", "/rooms", "/leaderboards/match/all-time"] * 2]
    assert answers[0].status_code == 200
    assert refusal(answers[-1]) == (429, "rate_limited")
    assert int(answers[-1].headers["retry-after"]) > 0

    def with_made_up_token(number):
        return server.http.get("/server", headers={"Authorization": f"Bearer {number}"})

    assert [with_made_up_token(number).status_code for number in range(10)][-1] == 429
    page = server.http.get(f"{server.url}/all-time")
    assert (page.status_code, page.headers["content-type"][:9]) == (429, "text/html")
    assert server.http.get(f"{server.url}/static/0/icon.svg").status_code == 200
    assert west.get("/me").status_code == 200
    for player in east, server.join("North"):
        with player.stream(player.practice()) as stream:
            assert stream.move(1, "a1b1")["type"] == "ack"


def test_a_school_of_500_open_pages_stays_within_its_share(monkeypatch):
    now = time.monotonic()
    monkeypatch.setattr(shares, "time", SimpleNamespace(monotonic=lambda: now))
    reads = shares.Share("192.0.2.1", Settings().requests_per_second).allowance("reads")
    for _ in range(100):
        for _ in range(500):
            reads.take_one("requests")
        now += 3  # As often as a page asks whether it has changed.
    reads.charge(limits.REQUESTS_AT_ONCE.address)
    with pytest.raises(Problem):
        reads.take_one("requests")


def test_wrong_room_codes_are_limited_wherever_they_are_tried(server, monkeypatch):
    monkeypatch.setattr(limits, "WRONG_ROOM_CODES", ByAsker(player=2, address=3))
    path, [host] = gather(server, "Host")
    guesser = server.join("Guesser")
    for _ in range(3):  # A page left open on a closed room asks for the same code again.
        assert refusal(guesser.get("/rooms/BBBBBB"))[1] == "no_such_room"
    assert refusal(guesser.post("/rooms/CCCCCC/join"))[1] == "no_such_room"
    assert refusal(guesser.get(path)) == (429, "rate_limited"), "a right guess tells nothing"

    assert server.get(path).status_code == 200
    assert server.http.get(f"{server.url}/rooms?code=BBBBBB").status_code == 404
    for code, closing in ("CCCCCC", 4404), ("DDDDDD", 4404), ("FFFFFF", 4429):
        with look_in(server, f"/rooms/{code}") as stream:
            assert stream.close_code() == closing
    assert server.get(path).status_code == host.get(path).status_code == 200


def test_a_players_open_sockets_are_limited_and_given_back(server, monkeypatch):
    monkeypatch.setattr(limits, "OPEN_SOCKETS", ByAsker(player=2, address=2))
    path, [host, guest] = gather(server, "Host", "Guest")

    def is_let_in(player):
        with look_in(server, path, player.token) as stream:
            with suppress(ConnectionClosed):
                return stream.until("room")
            assert stream.close_code() == 4429
            return False

    with ExitStack() as stack:
        for _ in range(2):
            stack.enter_context(host.stream(host.practice()))
        assert not is_let_in(host)
        assert is_let_in(guest)
    eventually(lambda: is_let_in(host))


def test_requests_that_stall_hold_up_only_their_own_player(server, monkeypatch):
    monkeypatch.setattr(limits, "OPEN_REQUESTS", ByAsker(limits.REQUESTS_WORKED_ON, 10))
    east, west = server.join("East"), server.join("West")
    head = f"POST /api/v1/runs HTTP/1.1\r\nHost: x\r\nAuthorization: Bearer {east.token}\r\n"
    with ExitStack() as stack:

        def is_refused_after_one_more():
            connection = stack.enter_context(socket.create_connection(("127.0.0.1", server.port)))
            connection.sendall(f"{head}Content-Length: 9\r\n\r\n{{".encode())
            return east.get("/me").status_code == 429

        eventually(is_refused_after_one_more)
        assert west.practice()["id"]
    eventually(lambda: east.get("/me").status_code == 200)


def test_a_burst_of_frames_is_read_a_little_at_a_time(server, monkeypatch):
    reads, read = [], SocketConnection.buffer_updated
    monkeypatch.setattr(
        SocketConnection,
        "buffer_updated",
        lambda self, size: reads.append(size) or read(self, size),
    )
    player = server.join()
    with player.stream(player.practice()) as stream:
        stream.write(Frame(Opcode.PONG, b"").serialize(mask=True) * 2_000)
        assert stream.move(1, "a1b1")["type"] == "ack"
    assert sum(reads) > 12_000
    assert max(reads) <= 4_096


def test_an_owners_many_tasks_share_one_slice_of_each_pass_of_the_loop(monkeypatch):
    ticks = count()
    monkeypatch.setattr(turns, "time", SimpleNamespace(perf_counter=lambda: next(ticks)))
    steps = []

    async def work(owner):
        work_for(owner)
        for _ in range(3):
            await let_others_run()
            steps.append(owner)

    async def race():
        await asyncio.gather(*map(work, ["greedy"] * 20 + ["other"]))

    asyncio.run(race())
    assert len(steps) == 63
    assert steps[:12].count("other") == 3


def test_players_take_turns_at_a_worker_however_many_calls_one_has_made():
    worker, finished = Worker(niceness=0), []

    async def call(owner):
        work_for(owner)
        await worker.run(abs, 1)
        finished.append(owner)

    async def race():
        await asyncio.gather(*map(call, ["greedy"] * 70 + ["other"]))

    try:
        asyncio.run(race())
    finally:
        worker.close()
    assert finished.index("other") == 1


def test_a_long_wait_frees_its_turn_and_only_so_many_are_allowed():
    all_shares, one_turn = Shares(1), TurnsByKey(1)

    async def request(asker, done):
        all_shares.enter(asker, "reads")
        turn = RequestTurn(one_turn, asker)
        await turn.take()
        try:
            async with long_wait():
                await done.wait()
        finally:
            turn.give_up()

    async def crowd():
        done = asyncio.Event()
        askers = [1] * limits.LONG_WAITS.player + [2]
        waiting = [asyncio.create_task(request(asker, done)) for asker in askers]
        with pytest.raises(Problem) as refused:
            await asyncio.create_task(request(1, done))
        done.set()
        await asyncio.gather(*waiting)
        return refused.value.code

    assert asyncio.run(crowd()) == "too_many"


def test_an_idle_share_is_forgotten_only_once_it_has_refilled(monkeypatch):
    clock = SimpleNamespace(now=0.0)
    monkeypatch.setattr(shares, "time", SimpleNamespace(monotonic=lambda: clock.now))
    all_shares = Shares(10)

    def enter(asker):
        return copy_context().run(all_shares.enter, asker, "reads")

    light, heavy, connected = before = [enter(asker) for asker in (1, 2, 3)]
    light.allowance("reads").charge(1)
    heavy.allowance("reads").charge(5_000)
    connected.open_sockets += 1
    clock.now = 1_000
    enter(4)
    assert [enter(share.asker) is share for share in before] == [False, True, True]
