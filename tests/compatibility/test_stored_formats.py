import asyncio
import json
import shutil
from importlib.metadata import version

import pytest
from sqlalchemy import text

from mahjong_client import cli
from mahjong_client.local.preferences import PreferencesFile
from mahjong_protocol.replay_checks import verify
from mahjong_server.infra.storage.migrate import migrate
from mahjong_server.ops.backups.restore import restore
from tests.compatibility.record import CLUB, NEXT_DAY, RELEASES
from tests.harness.databases import execute
from tests.harness.servers import ThreadServer
from tests.harness.wire import Player


def as_recorded(found, recorded):
    """`found` without the fields that later releases have added."""
    if isinstance(found, dict) and isinstance(recorded, dict):
        return {key: as_recorded(found[key], recorded[key]) for key in found if key in recorded}
    if isinstance(found, list) and isinstance(recorded, list) and len(found) == len(recorded):
        return [as_recorded(*pair) for pair in zip(found, recorded, strict=True)]
    return found


@pytest.fixture
def expected(release):
    return json.loads((release / "expected.json").read_bytes())


@pytest.fixture
def assert_serves_as_recorded(expected, clock, running):
    def check(url):
        counts = ", ".join(f"(SELECT count(*) FROM {name})" for name in expected["rows"])
        assert execute(url, text(f"SELECT {counts}")) == [tuple(expected["rows"].values())]
        clock.set(NEXT_DAY)
        server = running(ThreadServer(clock, database_url=url))
        player = Player(server, expected["sign_in"] | {"token": expected["token"]})
        for path, answer in expected["answers"].items():
            assert as_recorded(player.request("GET", path).json(), answer) == answer
        assert server.standing("2026-03-02") == ["李雷", "Zoë"]
        progress = player.get("/me/progress/match").json()
        times = {run["run_id"]: run["time_ms"] for run in progress["runs"]}
        daily = expected["answers"][f"/runs/{expected['runs']['daily']}"]
        assert times[daily["id"]] == daily["result"]["final_ms"]
        assert expected["runs"]["race"] in times
        assert progress["best"]["final_ms"] == min(filter(None, times.values()))
        assert player.get("/me/follows").json() == ["Zoë"]
        assert server.post("/sessions", **expected["sign_in"]).status_code == 201
        with player.stream({"id": expected["runs"]["unfinished"]}) as stream:
            stream.burst(["resign"], first_seq=2)
            assert stream.until("result")["ended"] == "resigned"
        assert server.join("Newcomer").daily()["ranked"]

    return check


def test_this_release_has_recorded_its_formats():
    assert (RELEASES / version("mahjong-race")).is_dir(), "python -m tests.compatibility.record"


def test_a_releases_database_is_served_whole(release, tmp_path, assert_serves_as_recorded):
    url = f"sqlite:///{shutil.copy(release / 'server.db', tmp_path)}"
    asyncio.run(migrate(url))
    assert_serves_as_recorded(url)


def test_a_releases_backup_is_served_whole(release, database_url, assert_serves_as_recorded):
    asyncio.run(restore(database_url, release / "backup.jsonl.gz"))
    assert_serves_as_recorded(database_url)


@pytest.mark.parametrize(("mode", "elapsed_ms"), [("daily", 60_000), ("race", 51_000)])
def test_a_releases_replay_verifies(release, expected, mode, elapsed_ms):
    replay = verify((release / f"{mode}-replay.json").read_bytes()).replay
    run = expected["answers"][f"/runs/{expected['runs'][mode]}"]
    assert (replay.player, replay.mode, replay.result.elapsed_ms) == ("李雷", mode, elapsed_ms)
    assert (replay.deal, replay.moves) == (run["deal"], run["moves"])
    assert (replay.times_ms, replay.result.score) == (run["times_ms"], run["result"]["score"])
    assert replay.seed, "so that the deck was checked too"


def test_every_replay_file_of_a_release_passes_the_command(release, capsys):
    files = list(release.glob("*-replay.json"))
    for file in files:
        cli.main(["verify", str(file)])
    assert capsys.readouterr().out.count("Verified.\n") == len(files) >= 2


def test_a_releases_preferences_are_read_whole(release, expected, tmp_path):
    shutil.copy(release / "preferences.json", tmp_path)
    read = PreferencesFile(tmp_path).current
    assert (read.server, read.ghost) == (CLUB, "friend:Zoë")
    assert (read.sound, read.reduced_motion) == (False, True)
    club, unfinished = read.sign_ins(CLUB), expected["runs"]["unfinished"]
    assert (club.last_used, club.interrupted_run) == ("李雷", unfinished)
    assert club.players["李雷"].token == expected["token"]
    assert club.players["李雷"].recovery_code == expected["sign_in"]["recovery_code"]
    assert read.unsaved_moves == {unfinished: ["a1b1", "resign"]}
    stored = json.loads((release / "preferences.json").read_bytes())
    assert as_recorded(read.model_dump(mode="json"), stored) == stored
