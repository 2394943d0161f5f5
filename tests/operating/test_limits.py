import socket

import pytest

from mahjong_server.infra import limits, rate_limits
from tests.harness.rooms import gather, look_in
from tests.harness.waiting import eventually
from tests.harness.wire import refusal


def test_a_deep_body_is_refused_but_brackets_in_text_are_not(server):
    deep = {"name": "A"}
    for _ in range(limits.NESTING):
        deep = {"name": "A", "extra": deep}
    assert refusal(server.post("/players", **deep)) == (400, "bad_request")
    assert server.join().practice(seed='"[' * 60)["seed"] == '"[' * 60


def answer_to(server, *pieces):
    with socket.create_connection(("127.0.0.1", server.port), 20) as connection:
        for piece in pieces:
            connection.sendall(piece)
        return connection.makefile("rb").read()


def test_a_request_whose_headers_are_too_long_or_that_never_ends_is_cut_off(server, monkeypatch):
    opening = b"GET /healthz HTTP/1.1\r\nHost: x\r\nConnection: close\r\nCookie: "
    filler, end = b"x" * (limits.HEAD_BYTES - len(opening) - 4), b"\r\n\r\n"
    assert answer_to(server, opening, filler, end).startswith(b"HTTP/1.1 200")
    assert answer_to(server, opening + filler + b"x" * 20 + end).startswith(b"HTTP/1.1 431")
    endless = opening.ljust(4 * limits.HEAD_BYTES + 1, b"x")
    assert answer_to(server, endless).startswith(b"HTTP/1.1 400")
    monkeypatch.setattr(limits, "REQUEST_TIMEOUT_S", 0.2)
    assert answer_to(server) == answer_to(server, opening) == b""
    one_and_a_half = b"GET /healthz HTTP/1.1\r\nHost: x\r\n\r\n" + opening
    assert answer_to(server, one_and_a_half).count(b"HTTP/1.1") == 1
    half_a_body = b"POST /api/v1/players HTTP/1.1\r\nHost: x\r\nContent-Length: 9\r\n\r\n{"
    assert answer_to(server, half_a_body).startswith(b"HTTP/1.1 400")


def test_a_socket_outlasts_the_time_that_a_request_is_given(server, monkeypatch):
    player = server.join()
    run = player.practice()
    monkeypatch.setattr(limits, "REQUEST_TIMEOUT_S", 0.2)
    with player.stream(run) as stream:
        assert answer_to(server) == b""
        assert stream.move(1, "a1b1")["type"] == "ack"


def test_the_longest_game_can_be_sent_twice_over_but_a_flood_is_cut_off(server, monkeypatch):
    player = server.join()
    with player.stream(player.practice()) as stream:
        stream.burst(["a1b1"] * 4_999)
        stream.burst(["a1b1"] * 4_999 + ["resign"])
        assert stream.until("result")["ended"] == "resigned"
    monkeypatch.setattr(limits, "FRAMES_AT_ONCE", 20)
    monkeypatch.setattr(limits, "FRAMES_PER_SECOND", 0)
    run = player.practice()
    with player.stream(run) as stream:
        stream.burst(["a1b1"] * 20)
        assert stream.close_code() == 4429
    eventually(lambda: len(player.run(run)["moves"]) == 19)


def test_silent_sockets_from_one_address_are_limited(server, monkeypatch):
    monkeypatch.setattr(limits, "SILENT_SOCKETS_PER_ADDRESS", 1)
    player = server.join()
    run = player.practice()
    with server.socket(run["id"]) as silent:
        with server.socket(run["id"]) as another:
            assert another.close_code() == 4429
        assert silent.hello(player.token)["type"] == "welcome"
        with player.stream(player.practice()) as later:
            assert later.move(1, "a1b1")["type"] == "ack"


def test_open_runs_are_limited_but_never_the_ranked_one(server, clock, monkeypatch):
    monkeypatch.setattr(limits, "OPEN_RUNS_PER_PLAYER", 1)
    player = server.join()
    player.practice()
    assert refusal(player.post("/runs", game="match", mode="practice")) == (409, "too_many")
    assert player.daily()["ranked"]


def test_rooms_and_their_viewers_are_limited(server, monkeypatch):
    monkeypatch.setattr(limits, "ROOMS_PER_PLAYER", 1)
    monkeypatch.setattr(limits, "VIEWERS_PER_ROOM", 1)
    path, [host] = gather(server, "Host")
    assert refusal(host.post("/rooms", game="match")) == (409, "too_many")
    with look_in(server, path) as first:
        first.until("room")
        with look_in(server, path) as second, look_in(server, path, host.token) as member:
            assert second.close_code() == 1013
            assert member.until("room")


def test_only_wrong_recovery_codes_count_against_an_address(server, monkeypatch):
    monkeypatch.setattr(limits, "WRONG_CODES_PER_HOUR", 2)
    right = server.join("East").recovery_code
    codes = [right, right, right, "wrong", "wrong", right]
    answers = [server.post("/sessions", name="East", recovery_code=code) for code in codes]
    assert [answer.status_code for answer in answers] == [201, 201, 201, 401, 401, 429]
    assert int(answers[-1].headers["retry-after"]) > 0


@pytest.mark.parametrize(("trusted", "second"), [("127.0.0.0/8", 201), ("127.9.9.9", 429)])
def test_forwarded_addresses_count_only_from_trusted_proxies(start_server, trusted, second):
    server = start_server(signups_per_hour=1, trusted_proxies=trusted)

    def join(name, forwarded_for):
        headers = {"X-Forwarded-For": forwarded_for}
        return server.http.post("/players", json={"name": name}, headers=headers).status_code

    assert (join("A", "2001:db8::1"), join("B", "203.0.113.2")) == (201, second)
    assert join("C", "203.0.113.3, 2001:db8::2") == 429, "one /64, whatever the client prepends"


def test_an_hourly_count_starts_afresh_when_its_hour_is_over(server, monkeypatch):
    monkeypatch.setattr(limits, "RUNS_PER_HOUR", 1)
    early, late = server.join("East"), server.join("South")
    monkeypatch.setattr(rate_limits, "_HOUR_S", 0)
    early.practice()
    monkeypatch.setattr(rate_limits, "_HOUR_S", 3_600)
    late.practice()
    assert refusal(late.post("/runs", game="match", mode="practice")) == (429, "rate_limited")
    assert early.post("/runs", game="match", mode="practice").status_code == 201
