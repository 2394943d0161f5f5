"""The server's trouble never costs a player."""

from concurrent.futures import ThreadPoolExecutor
from datetime import datetime
from queue import Queue

import pytest
from sqlalchemy import insert, select

from mahjong_engine.registry import SOLO_GAMES
from mahjong_protocol.replay_checks import verify
from mahjong_server.infra import outage_monitor
from mahjong_server.infra.clock import to_ms
from mahjong_server.infra.outages import RECONNECT_MS
from mahjong_server.infra.storage.move_log import MoveLog
from mahjong_server.infra.storage.schema import outages, processes
from mahjong_server.play.rooms.contest import Interruption
from mahjong_server.play.runs.queries import create_run
from tests.harness.databases import execute
from tests.harness.outages import outage_count, until_all_have_pulsed, write_lock
from tests.harness.rooms import begin_race, gather, look_in, room_when
from tests.harness.servers import HOUR
from tests.harness.tables import Chair, lay_table
from tests.harness.waiting import eventually
from tests.harness.wire import moves_to_finish

pytestmark = pytest.mark.slow
on_sqlite = pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)
on_postgres = pytest.mark.parametrize("database_url", ["postgres"], indirect=True)


def until_heard(socket):
    socket.send({"type": "heartbeat"})
    socket.until("heartbeat")


def finish(stream, run):
    stream.burst(moves_to_finish(run))
    until_heard(stream)


def outcome(server, path):
    played = room_when(server, path, "lobby")["round"]
    racers = [
        (each["name"], each["place"], each["result"]["elapsed_ms"], each["rating"] is not None)
        for each in played["players"]
    ]
    return racers, played["note"]


def race(server, clock):
    path, racers = gather(server, "A", "B")
    return path, racers, begin_race(path, racers, clock)


def restarted(server, start_server, clock, ms, players):
    server.stop()
    clock.advance(ms)
    server = start_server()
    for player in players:
        player.server = server
    return server


def test_racers_whose_sockets_stay_open_lose_nothing_to_a_long_outage(fragile_server, clock):
    path, (a, b), (run_a, run_b) = race(server := fragile_server, clock)
    with a.stream(run_a) as first, b.stream(run_b) as second, look_in(server, path, a.token):
        with server.without_database():
            clock.advance(30_000)
            finish(second, run_b)
            clock.advance(35_000)
        eventually(lambda: server.get(path).json()["round"]["last_call"])
        assert len(server.get(path).json()["members"]) == 2
        clock.advance(1_000)
        first.burst(moves_to_finish(run_a))
        placed = [("B", 1, 30_000, False), ("A", 2, 66_000, False)]
        assert outcome(server, path) == (placed, Interruption.UNRATED.explanation)


@on_sqlite
@pytest.mark.parametrize("loser", ["resigns", "leaves", "reconnects to finish"])
def test_a_loser_cannot_choose_what_an_outage_does_to_the_race(fragile_server, clock, loser):
    path, (a, b), (run_a, run_b) = race(server := fragile_server, clock)
    with a.stream(run_a) as first, b.stream(run_b) as second:
        with server.without_database():
            clock.advance(4_000)
        clock.advance(30_000)
        first.burst(moves_to_finish(run_a))
        first.until("result")
        if loser == "resigns":
            second.move(1, "resign")
        elif loser == "leaves":
            b.post(f"{path}/leave")
            clock.advance(4_000 + RECONNECT_MS)
        else:
            b.play(run_b, clock, 500)
        placed, note = outcome(server, path)
    assert [(name, place) for name, place, *_ in placed] == [("A", 1), ("B", 2)]
    assert note == Interruption.UNRATED.explanation


@pytest.mark.parametrize("hangs_up", [False, True], ids=["stays", "hangs up"])
def test_a_last_move_counts_from_when_it_arrived(fragile_server, clock, hangs_up):
    player = fragile_server.join()
    run = player.daily()
    with player.stream(run) as stream:
        clock.advance(HOUR - 5_000)
        with fragile_server.without_database():
            finish(stream, run)
            if hangs_up:
                stream.__exit__()
            clock.advance(10_000)
        result = eventually(lambda: player.run(run)["result"])
    assert (result["ended"], result["elapsed_ms"]) == ("played", HOUR - 20_000)


@on_postgres
def test_no_other_process_expires_a_run_whose_last_move_is_waiting(
    fragile_server, start_server, clock, database_url
):
    player, other = fragile_server.join(), start_server()
    run = player.daily()
    with player.stream(run) as stream:
        clock.advance(HOUR - 5_000)
        with fragile_server.without_database():
            finish(stream, run)
            clock.advance(10_000)
            counted = select(processes.c.pulses).filter_by(stored_until=clock())
            [(first,)] = eventually(lambda: execute(database_url, counted))
            eventually(lambda: execute(database_url, counted)[0][0] > first + 10)
            player.server = other
            assert player.run(run)["result"] is None
        assert stream.until("result")["ended"] == "played"


def test_a_discard_made_in_time_beats_the_timer_and_the_next_prompt_keeps_its_own(
    fragile_server, clock
):
    path, players = lay_table(server := fragile_server, "hong-kong", *"ABCD", turn_seconds=10)
    with Chair(server, path, players[0]) as chair:
        view, dealt_at = chair.view, clock()
        not_drawn = (m for m in view["you"]["moves"] if m != f"discard {view['you']['drawn']}")
        move = next(move for move in not_drawn if move.startswith("discard"))
        with server.without_database():
            clock.advance(4_000)
            chair.send(
                {
                    "type": "move",
                    "hand": chair.table["hand"],
                    "prompt": view["prompt"],
                    "move": move,
                }
            )
            until_heard(chair)
            clock.advance(20_000)
        assert chair.until("ack")["prompt"] == view["prompt"]
        whole_timer = dealt_at + 24_000 + RECONNECT_MS + 10_000
        chair.when(lambda it: to_ms(datetime.fromisoformat(it["expires_at"])) == whole_timer)
        assert chair.view["last_discard"] == {"seat": 0, "tile": move.split()[1]}
        assert chair.table["can_hand_over"] == []


@on_sqlite
@pytest.mark.parametrize(("game", "looking_ms"), [("match", 15_000), ("solitaire", 0)])
def test_a_wait_for_the_disk_as_a_run_starts_is_not_on_its_clock(
    server, clock, database_url, monkeypatch, game, looking_ms
):
    player, queued, share_commit = server.join(), Queue(), MoveLog.share_commit

    def noting(log, work):
        queued.put(work.func)
        return share_commit(log, work)

    monkeypatch.setattr(MoveLog, "share_commit", noting)
    with ThreadPoolExecutor() as threads, write_lock(database_url):
        starting = threads.submit(player.post, "/runs", game=game, mode="daily")
        eventually(lambda: queued.get(timeout=20) is create_run)
        clock.advance(8_000)
    with player.stream(starting.result().json()) as stream:
        [welcome] = stream.heard
    assert (welcome["looking_ms"], welcome["elapsed_ms"]) == (looking_ms, 0)


def test_solitaire_is_not_paused_behind_an_open_socket(fragile_server, clock, monkeypatch):
    monkeypatch.setattr("mahjong_server.play.runs.absences._PRESENCE_EVERY_S", 0)
    player, game = fragile_server.join(), SOLO_GAMES["solitaire"]
    run = player.post("/runs", game="solitaire", mode="daily").json()
    line = list(game.demo_moves(game.start(run["deal"])))
    with player.stream(run) as stream:
        with fragile_server.without_database():
            clock.advance(40_000)
            stream.burst(line)
            until_heard(stream)
            clock.advance(25_000)
        assert stream.until("result")["elapsed_ms"] == 40_000
    assert player.run(run)["moves"] == line


@on_sqlite
@pytest.mark.parametrize("before", ["unopened", "playing", "paused"])
def test_a_restart_is_not_on_solitaires_clock(start_server, clock, before):
    player = (server := start_server()).join()
    run = player.post("/runs", game="solitaire", mode="daily").json()
    if before != "unopened":
        with player.stream(run) as stream:
            clock.advance(4_000)
            stream.move(1, "pause" if before == "paused" else "hint")
    restarted(server, start_server, clock, 120_000, [player])
    with player.stream(run) as stream:
        [welcome] = stream.heard
    assert welcome["elapsed_ms"] == (0 if before == "unopened" else 4_000)
    assert welcome["moves"][-1] == "pause"


@on_sqlite
def test_the_order_of_reconnecting_after_a_restart_decides_nothing(start_server, clock):
    path, racers, runs = race(server := start_server(), clock)
    for racer, run in zip(racers, runs, strict=True):
        racer.stream(run).__exit__()
    server = restarted(server, start_server, clock, 30_000, racers)
    for racer, run in reversed(list(zip(racers, runs, strict=True))):
        racer.play(run, clock, 500)
    placed, note = outcome(server, path)
    assert [(place, is_rated) for _, place, _, is_rated in placed] == [(None, False)] * 2
    assert note == Interruption.UNPLACED.explanation
    assert {(each["wins"], each["points"]) for each in server.get(path).json()["members"]} == {
        (0, 0)
    }
    assert server.get("/leaderboards/match/ratings").json()["total"] == 0

    for racer, run in zip(racers, begin_race(path, racers, clock), strict=True):
        racer.play(run, clock, 20_000)
    assert outcome(server, path) == ([("A", 1, 20_000, True), ("B", 2, 40_000, True)], None)


@on_sqlite
def test_last_call_waits_through_a_restart_and_true_places_stand_unrated(start_server, clock):
    path, racers, (run_a, run_b) = race(server := start_server(), clock)
    racers[0].play(run_a, clock, 20_000)
    last_call = eventually(lambda: server.get(path).json()["round"]["last_call"])
    while (left := to_ms(datetime.fromisoformat(last_call)) - 50_000 - clock()) > 0:
        clock.advance(min(left, 30_000))
        for racer in racers:
            racer.post(f"{path}/ready", ready=False)  # Which shows that they are there.
    racers[1].stream(run_b).__exit__()
    server = restarted(server, start_server, clock, 120_000, racers)
    shown = datetime.fromisoformat(server.get(path).json()["round"]["last_call"])
    assert to_ms(shown) == clock() + RECONNECT_MS + 50_000
    assert racers[1].play(run_b, clock, 10_000)["ended"] == "played"
    placed, note = outcome(server, path)
    assert [(name, place, rated) for name, place, _, rated in placed] == [
        ("A", 1, False),
        ("B", 2, False),
    ]
    assert note == Interruption.UNRATED.explanation


@on_sqlite
def test_a_race_is_not_rated_if_a_process_stood_still_in_it(
    fragile_server, clock, database_url, monkeypatch
):
    path, (a, b), (run_a, run_b) = race(fragile_server, clock)
    with a.stream(run_a) as first, b.stream(run_b) as second:
        with monkeypatch.context() as late:
            late.setattr(outage_monitor, "STALLED_S", 0)
            [(pulses,)] = execute(database_url, select(processes.c.pulses))
            eventually(lambda: execute(database_url, select(processes.c.pulses))[0][0] > pulses + 3)
        eventually(lambda: execute(database_url, select(outages).filter_by(was_stalled=True)))
        clock.advance(20_000)
        for stream, run in (first, run_a), (second, run_b):
            finish(stream, run)
        placed, note = outcome(fragile_server, path)
    assert not any(is_rated for *_, is_rated in placed)
    assert note


@on_sqlite
def test_a_run_whose_hour_ended_in_a_restart_can_be_finished_and_verifies(start_server, clock):
    player = (server := start_server()).join()
    run = player.practice()
    with player.stream(run) as stream:
        stream.move(1, moves_to_finish(run)[0])
    clock.advance(HOUR - 5_000)
    restarted(server, start_server, clock, 600_000, [player])
    assert player.play(run, clock, 0)["ended"] == "played"
    verify(player.get(f"/runs/{run['id']}/replay").content)


@on_sqlite
def test_no_outage_lets_a_ranked_run_outlive_its_secret(start_server, clock):
    clock.set("2026-03-02T23:59:00Z")
    player = (server := start_server()).join()
    run = player.daily()
    restarted(server, start_server, clock, 2 * HOUR, [player])
    with player.stream(run) as stream:
        stream.burst(moves_to_finish(run))
        assert stream.until("result")["ended"] == "expired"


def test_a_process_that_died_holds_deadlines_up_only_until_it_is_missed(
    fragile_server, clock, database_url, monkeypatch
):
    player = fragile_server.join()
    run = player.practice()
    clock.advance(HOUR - 1_000)
    execute(database_url, insert(processes).values(id="dead", pulses=7, stored_until=clock()))
    monkeypatch.setattr(outage_monitor, "DEAD_S", 0.2)
    eventually(lambda: outage_count(database_url))
    clock.advance(RECONNECT_MS + 999)
    until_all_have_pulsed(database_url, clock)
    assert player.run(run)["result"] is None
    clock.advance(1)
    assert eventually(lambda: player.run(run)["result"])["ended"] == "expired"
