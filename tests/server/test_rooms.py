"""Rooms over HTTP and their sockets. `test_room_rules.py` has the rules."""

import asyncio
from datetime import datetime

import pytest

from mahjong_server.infra import sockets
from mahjong_server.infra.clock import to_ms
from mahjong_server.play.rooms import service
from mahjong_server.play.rooms.service import COUNTDOWN_MS
from tests.harness.rooms import begin_race, gather, look_in, room_when
from tests.harness.waiting import eventually
from tests.harness.wire import moves_to_finish, refusal


def names(people):
    return [person["name"] for person in people]


def test_only_public_rooms_are_listed_and_a_bad_code_or_token_is_refused(server):
    path, [host] = gather(server, "Host")
    public, _ = gather(server, "Other", public=True)
    guest = server.join("Guest")
    assert [f"/rooms/{room['code']}" for room in guest.get("/rooms").json()] == [public]
    assert len(host.get("/rooms").json()) == 2
    assert names(guest.post(f"{path.lower()}/join").json()["members"]) == ["Host", "Guest"]
    for missing in ["/rooms/BBBBBB", "/rooms/x%00"]:
        assert refusal(guest.post(f"{missing}/join")) == (404, "no_such_room")
    assert refusal(host.post(f"{path}/start")) == (409, "cannot_start")
    with look_in(server, path, "wrong") as bad, look_in(server, "/rooms/BBBBBB") as lost:
        assert (bad.close_code(), lost.close_code()) == (4401, 4404)


@pytest.mark.slow
def test_a_socket_keeps_its_member_present_and_closes_with_the_room(server, clock):
    path, players = gather(server, "A", "B")
    clock.advance(50_000)
    with look_in(server, path, players[1].token) as present:
        assert [each["away"] for each in present.until("room")["room"]["members"]] == [True, False]
        clock.advance(20_000)
        while names(present.until("room")["room"]["members"]) != ["B"]:
            pass
        assert not present.heard[-1]["room"]["members"][0]["away"]
        players[1].post(f"{path}/leave")
        clock.advance(service._EMPTY_ROOM_MS + 1)
        assert present.close_code() == 4404


def test_one_fresh_deck_is_dealt_at_go_and_not_before(server, clock):
    path, players = gather(server, "A", "B")
    with look_in(server, path, players[0].token) as racer, look_in(server, path) as onlooker:
        for player in players:
            room = player.post(f"{path}/ready").json()
        assert room["phase"] == "countdown"
        assert players[0].get("/me/runs").json() == []
        clock.advance(COUNTDOWN_MS)
        run = racer.until("go")["run"]
        assert run["deal"] == players[1].get("/me/runs").json()[0]["deal"]
        assert run["deal"] != players[0].daily()["deal"]
        clock.advance(3_000)
        with players[0].stream(run) as stream:
            stream.move(1, "a1b1")
        assert players[0].run(run)["times_ms"] == [3_000], "the clock starts at go"
        while not (moved := [p for p in onlooker.until("progress")["players"] if p["seq"]]):
            pass
        assert (names(moved), set(moved[0]["view"])) == (["A"], {"board", "tiles_left"})
        assert "go" not in [message["type"] for message in onlooker.heard]
        with look_in(server, path, players[0].token) as returning:
            assert returning.until("go")["run"] == players[0].run(run)


@pytest.mark.slow
def test_a_stragglers_socket_hears_that_time_is_up_and_the_race_is_rated(server, clock):
    path, [quick, slow] = gather(server, "Quick", "Slow")
    runs = begin_race(path, [quick, slow], clock)
    go = clock()
    with slow.stream(runs[1]) as stream:
        result = quick.play(runs[0], clock, 30_000)
        limit = eventually(lambda: server.get(path).json()["round"]["last_call"])
        limit = to_ms(datetime.fromisoformat(limit))
        assert limit == max(go + result["final_ms"], go + 90_000)
        clock.now = limit + 5_000
        stopped = stream.until("result")
    assert (stopped["ended"], stopped["elapsed_ms"]) == ("expired", limit - go)
    racers = room_when(server, path, "lobby")["round"]["players"]
    assert names(racers) == ["Quick", "Slow"]
    board = server.get("/leaderboards/match/ratings").json()["entries"]
    assert [(e["name"], e["score"]) for e in board] == [(r["name"], r["rating"]) for r in racers]
    assert server.board()["total"] == 0


def test_a_socket_that_takes_nothing_delays_nobody(server, clock, monkeypatch):
    really_send, stuck = sockets.Socket.send, []

    async def send_except_to_the_first(socket, message):
        stuck.append(stuck[0] if stuck else socket)
        await (asyncio.Event().wait() if socket is stuck[0] else really_send(socket, message))

    monkeypatch.setattr(sockets.Socket, "send", send_except_to_the_first)
    path, players = gather(server, "A", "B")
    with look_in(server, path, players[1].token):
        eventually(lambda: stuck)
        with look_in(server, path) as onlooker:
            runs = begin_race(path, players, clock)
            players[0].play(runs[0], clock, 1_000)
            count = len(moves_to_finish(runs[0]))
            while count not in [player["seq"] for player in onlooker.until("progress")["players"]]:
                pass
    assert len(onlooker.heard) > 1
