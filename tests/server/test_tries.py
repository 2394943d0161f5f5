"""Starting tries, and what does and does not count as one."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

import pytest

from mahjong_client.api import Client
from mahjong_client.cli import main
from mahjong_engine.match.sprint import Sprint
from mahjong_server.infra import limits
from mahjong_server.ops.backups.backup import back_up
from mahjong_server.ops.backups.restore import restore
from tests.harness.wire import Player, refusal

GAME = Sprint()


def start(player, mode="try", **more):
    return player.post("/runs", game="sprint", mode=mode, **more)


def finish(player, run, clock, ms):
    return player.play(run, clock, ms, GAME.demo_moves(GAME.start(run["deal"])))


def records_of(player):
    return player.get("/records/sprint", name=player.name).raise_for_status().json()


def test_a_try_has_five_seconds_of_looking_and_neither_hints_nor_a_seed(server, clock, tmp_path):
    player = server.join()
    run = start(player).json()
    assert (run["mode"], run["seed"], run["hints_allowed"]) == ("try", None, False)
    hint = player.post("/hints", game="sprint", run_id=run["id"], moves=[])
    assert refusal(hint) == (403, "no_hints")
    assert refusal(player.get(f"/runs/{run['id']}/records")) == (409, "run_open")
    clock.advance(7_000)
    assert finish(player, run, clock, 20_000)["elapsed_ms"] == 22_000
    assert GAME.deal(player.run(run)["seed"]) == run["deal"]
    (tmp_path / "try.json").write_bytes(player.get(f"/runs/{run['id']}/replay").content)
    main(["verify", str(tmp_path / "try.json")])


def test_a_new_try_resigns_the_open_one_whose_socket_hears_of_it(server):
    player = server.join()
    first = start(player).json()
    with player.stream(first) as stream:
        stream.move(1, "a1b1")
        assert start(player).json()["deal"] != first["deal"]
        assert stream.until("result")["ended"] == "resigned"
    records = records_of(player)
    assert (records["tries"], records["last_five"], records["bests"]) == (1, [None], [])


@pytest.mark.both_databases
def test_tries_started_at_once_in_two_processes_leave_one_open(start_server):
    first, second = start_server(), start_server()
    player = first.join()
    twin = Player(second, vars(player))
    with ThreadPoolExecutor(4) as pool:
        assert [each.status_code for each in pool.map(start, [player, twin] * 2)] == [201] * 4
    assert len(player.get("/me/runs", open=True).json()) == 1
    assert records_of(player)["last_five"] == [None] * 3


def test_only_a_try_counts(server, clock):
    player = server.join()
    tried = start(player).json()
    time = finish(player, tried, clock, 90_000)["final_ms"]
    retried = player.post(f"/runs/{tried['id']}/retries", move=1)
    for other in (retried, start(player, "daily"), start(player, "practice", seed="easy")):
        finish(player, other.json(), clock, 20_000)
        report = player.get(f"/runs/{other.json()['id']}/records")
        assert refusal(report) == (422, "invalid_request")
    records = records_of(player)
    assert (records["last_five"], {b["time_ms"] for b in records["bests"]}) == ([time], {time})


def test_what_cannot_be_a_try_or_a_board_is_refused(server):
    player = server.join()
    bot = Player(server, server.post("/players", name="Robot", bot=True).json())
    assert refusal(start(player, seed="easy")) == (422, "invalid_request")
    assert refusal(player.post("/runs", game="match", mode="try")) == (404, "no_such_game")
    assert refusal(start(bot)) == (403, "bots_unranked")
    for path, refused in {
        "match/records/single/today": (404, "no_such_game"),
        "sprint/records/double/today": (422, "invalid_request"),
        "sprint/records/single/soon": (422, "invalid_request"),
    }.items():
        assert refusal(server.get(f"/leaderboards/{path}")) == refused


def test_tries_and_other_runs_do_not_use_up_each_others_hour(server, monkeypatch):
    monkeypatch.setattr(limits, "RUNS_PER_HOUR", 1)
    monkeypatch.setattr(limits, "TRIES_PER_HOUR", 3)
    player = server.join()
    assert [start(player).status_code for _ in range(4)] == [201, 201, 201, 429]
    assert start(player, "practice").status_code == 201


def test_a_held_try_is_listed_for_the_operator_and_counts_once_approved(server, clock, admin):
    player = server.join()
    run = start(player).json()
    assert finish(player, run, clock, 100)["status"] == "held"
    assert f"{run['id']}  try" in admin("held")
    assert records_of(player)["bests"] == []
    assert admin("approve", run["id"]) == "East's try now counts for records.\n"
    assert len(records_of(player)["bests"]) == 2


@pytest.mark.slow
def test_tries_from_before_a_restore_enter_an_average_after_it(start_server, clock, tmp_path):
    server = start_server()
    player = server.join()
    times = [finish(player, start(player).json(), clock, ms)["final_ms"] for ms in [20_000] * 4]
    start(player)
    server.stop()
    asyncio.run(back_up(server.database_url, tmp_path / "backup.gz"))
    asyncio.run(restore(server.database_url, tmp_path / "backup.gz", overwrite=True))
    player.server = start_server()
    start(player)
    records = records_of(player)
    assert (records["last_five"], len(records["bests"])) == ([*times, None], 4)


def test_the_sdk_reads_a_players_places_and_the_export_holds_them(server, clock):
    rival, player = server.join("Rival"), server.join("East")
    finish(rival, start(rival).json(), clock, 10_000)
    clock.advance(86_400_000)
    with Client(server.url, player.token) as client:
        for seconds in (60, 50, 40, 30, 25):
            run = client.start_try(game="sprint")
            assert finish(player, run.model_dump(), clock, 1_000 * seconds)["tiles_left"] == 0
        report = client.try_report(run.id)
        assert [(n.kind, n.by_ms) for n in report.new_bests] == [
            ("single", 5_000),
            ("average", None),
        ]
        assert [(b.kind, b.period, b.time_ms, b.rank, b.players) for b in report.bests] == [
            ("single", "today", 25_000, 1, 1),
            ("single", "all-time", 25_000, 2, 2),
            ("average", "today", 40_000, 1, 1),
            ("average", "all-time", 40_000, 1, 1),
        ]
        assert client.records("east", game="sprint").best("average").run_id == run.id
        assert [e.name for e in client.record_board("single", game="sprint").entries] == [
            "Rival",
            "East",
        ]
        assert b'"East",40000' in client.board_csv("average", "today", game="sprint")
    export = player.get("/me/export").json()
    assert sorted(each["time_ms"] for each in export["records"]) == [25_000] * 2 + [40_000] * 2
    assert {(run["mode"], run["day"]) for run in export["runs"]} == {("try", "2026-03-03")}
