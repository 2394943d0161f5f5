import asyncio
from datetime import datetime
from unittest.mock import AsyncMock

from mahjong_engine.game import Certified
from mahjong_engine.match import MatchState
from mahjong_engine.match.careless import careless_moves
from mahjong_engine.match.game import Match
from mahjong_server.infra import sockets
from mahjong_server.infra.clock import to_ms
from mahjong_server.play.races.contest import RaceContest
from mahjong_server.play.rooms import service
from mahjong_server.play.rooms.service import COUNTDOWN_MS
from mahjong_server.play.runs.queries import RunQueries
from tests.harness.rooms import begin_race, gather, look_in, room_when
from tests.harness.waiting import eventually
from tests.harness.wire import moves_to_finish, refusal
from tests.reference_games import REFERENCE_GAMES

GIVING_UP = ["a1b1", "resign"]


def names(people):
    return [person["name"] for person in people]


def test_a_code_is_typed_in_any_case_and_only_public_rooms_are_listed(server):
    path, [host] = gather(server, "Host")
    public, _ = gather(server, "Other", public=True)
    guest = server.join("Guest")
    assert [f"/rooms/{room['code']}" for room in guest.get("/rooms").json()] == [public]
    assert len(host.get("/rooms").json()) == 2
    assert names(guest.post(f"{path.lower()}/join").json()["members"]) == ["Host", "Guest"]
    for missing in ["/rooms/BBBBBB", "/rooms/x%00"]:
        assert refusal(guest.post(f"{missing}/join")) == (404, "no_such_room")


def test_a_full_room_takes_no_more(server, monkeypatch):
    monkeypatch.setattr(RaceContest, "most_players", 2)
    path, _ = gather(server, "A", "B")
    late = server.join("C")
    assert refusal(late.post(f"{path}/join")) == (409, "room_full")
    assert refusal(late.post(f"{path}/ready")) == (403, "not_in_room")


def test_the_hosts_role_passes_on_when_they_leave_or_stay_away(server, clock):
    path, [first, _, third] = gather(server, "A", "B", "C")
    first.post(f"{path}/leave")
    assert server.get(path).json()["host"] == "B"
    clock.advance(50_000)
    with look_in(server, path, third.token) as present:
        assert [member["away"] for member in present.until("room")["room"]["members"]] == [
            True,
            False,
        ]
        clock.advance(20_000)
        eventually(lambda: server.get(path).json()["host"] == "C")
    third.post(f"{path}/leave")
    clock.advance(service._EMPTY_ROOM_MS + 1)
    eventually(lambda: server.get(path).status_code == 404)


def test_only_the_host_can_start_without_everyone(server, clock):
    path, [host, guest, idle] = gather(server, "A", "B", "C")
    host.post(f"{path}/ready")
    assert refusal(host.post(f"{path}/start")) == (409, "cannot_start")
    assert guest.post(f"{path}/ready").json()["phase"] == "lobby"
    assert refusal(idle.post(f"{path}/start")) == (403, "not_host")
    assert names(host.post(f"{path}/start").json()["round"]["players"]) == ["A", "B"]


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


def test_standings_follow_the_rules_and_the_tally_runs_over_a_rematch(server, clock):
    path, players = gather(server, "A", "B", "C")
    for finishing_order in ([2, 1, 0], [1, 2, 0]):
        runs = begin_race(path, players, clock)
        players[0].play(runs[0], clock, 1, GIVING_UP)
        for index in finishing_order[:2]:
            players[index].play(runs[index], clock, 1_000)
        room = room_when(server, path, "lobby")
        assert names(room["round"]["players"]) == ["ABC"[index] for index in finishing_order]
        assert [player["place"] for player in room["round"]["players"]] == [1, 2, 3]
    assert [(m["wins"], m["points"]) for m in room["members"]] == [(0, 0), (1, 3), (1, 3)]
    assert server.board()["total"] == 0


def test_a_straggler_is_stopped_only_once_they_cannot_win(server, clock):
    path, [quick, slow] = gather(server, "Quick", "Slow")
    runs = begin_race(path, [quick, slow], clock)
    go = clock()
    with slow.stream(runs[1]) as stream:
        result = quick.play(runs[0], clock, 1_000)
        limit = eventually(lambda: server.get(path).json()["round"]["last_call"])
        limit = to_ms(datetime.fromisoformat(limit))
        assert limit == max(go + result["final_ms"], go + 61_000)
        clock.now = limit + 5_000
        stopped = stream.until("result")
    assert (stopped["ended"], stopped["elapsed_ms"]) == ("expired", limit - go)
    assert names(room_when(server, path, "lobby")["round"]["players"]) == ["Quick", "Slow"]


def test_a_better_finish_brings_the_limit_forward(server, clock, monkeypatch):
    deal = Certified("game-21", Match().deal("game-21"), [])
    monkeypatch.setattr("mahjong_server.play.games.draw_certified", AsyncMock(return_value=deal))
    path, players = gather(server, "Early", "Better", "Idle")
    runs = begin_race(path, players, clock)
    players[0].play(runs[0], clock, 1_000, REFERENCE_GAMES["game-21"]["moves"])
    first = eventually(lambda: server.get(path).json()["round"]["last_call"])
    assert players[1].play(runs[1], clock, 1_000, ["a1b1", *after_a1b1(runs[1])])["tiles_left"] < 80
    eventually(lambda: server.get(path).json()["round"]["last_call"] < first)


def after_a1b1(run):
    return careless_moves(MatchState.from_deck(run["deal"]["deck"]).play("a1b1"))


def test_leaving_a_countdown_withdraws_a_player_or_calls_it_off(server):
    path, players = gather(server, "A", "B", "C")
    for player in players:
        player.post(f"{path}/ready")
    players[0].post(f"{path}/leave")
    assert names(server.get(path).json()["round"]["players"]) == ["B", "C"]
    players[1].post(f"{path}/leave")
    assert server.get(path).json()["round"] is None


def test_a_race_waits_for_nobody_who_has_left_or_gone_silent(server, clock):
    path, players = gather(server, "Left", "Silent", "Playing")
    runs = begin_race(path, players, clock)
    players[0].post(f"{path}/leave")
    eventually(lambda: players[0].run(runs[0])["result"])
    clock.advance(40_000)
    with players[2].stream(runs[2]) as stream:
        stream.move(1, "a1b1")
        clock.advance(40_000)
        assert eventually(lambda: players[1].run(runs[1])["result"])["ended"] == "expired"
        stream.burst(["resign"], first_seq=2)
        assert stream.until("result")["ended"] == "resigned"
    room_when(server, path, "lobby")


def test_a_finish_does_not_give_a_leavers_run_more_time(server, clock, monkeypatch):
    path, [winner, leaver] = gather(server, "Winner", "Leaver")
    runs = begin_race(path, [winner, leaver], clock)
    with monkeypatch.context() as paused:
        paused.setattr(RunQueries, "overdue", AsyncMock(return_value=[]))
        leaver.post(f"{path}/leave")
        winner.play(runs[0], clock, 1_000)
        eventually(lambda: server.get(path).json()["round"]["last_call"])
    room_when(server, path, "lobby")


def test_a_member_who_is_away_is_not_ready(server, clock):
    path, [here, away] = gather(server, "Here", "Away")
    away.post(f"{path}/ready")
    clock.advance(13_000)
    room = here.post(f"{path}/ready").json()
    assert (room["phase"], [member["ready"] for member in room["members"]]) == (
        "lobby",
        [True, False],
    )


def test_a_race_is_rated_exactly_once_however_many_processes_see_it_end(start_server, clock):
    servers = [start_server() for _ in range(3)]
    path, players = gather(servers[0], "Winner", "Loser")
    begin_race(path, players, clock)
    clock.advance(3_600_000)
    racers = room_when(servers[0], path, "lobby")["round"]["players"]
    for server in servers:
        server.stop()
    board = start_server().get("/leaderboards/match/ratings").json()["entries"]
    assert [(e["name"], e["score"], e["played"]) for e in board] == [
        (racer["name"], 1_000 + racer["rating_change"], 1) for racer in racers
    ]
    assert racers[0]["rating"] > racers[1]["rating"]


def test_a_countdown_missed_in_a_restart_is_counted_again(start_server, clock):
    before = start_server()
    path, players = gather(before, "A", "B")
    for player in players:
        first = player.post(f"{path}/ready").json()["round"]
    before.stop()
    clock.advance(300_000)
    after = start_server()
    eventually(lambda: after.get(path).json()["round"]["starts_at"] > first["starts_at"])
    clock.advance(COUNTDOWN_MS)
    assert names(room_when(after, path, "playing")["members"]) == ["A", "B"]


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


def test_a_bad_room_socket_is_closed_with_its_reason(server):
    path, _ = gather(server, "A")
    with look_in(server, path, "wrong") as bad, look_in(server, "/rooms/BBBBBB") as lost:
        assert (bad.close_code(), lost.close_code()) == (4401, 4404)
