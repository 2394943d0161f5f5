"""Generated input, against a real server. Whatever comes in, nothing may crash."""

import json
import logging
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.harness.rooms import gather, look_in
from tests.harness.tables import Chair, deal_from, lay_table
from tests.harness.wire import Socket

ANY_JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(), inner, max_size=3),
    max_leaves=5,
)
NEARLY_A_MOVE = st.fixed_dictionaries(
    {
        "type": st.sampled_from(["move", "move", "move", "ack", ""]),
        "seq": st.integers(-1, 4) | st.integers() | ANY_JSON,
        "move": st.from_regex(r"[a-h][0-5][a-h][1-6]|a1b1|resign|expire", fullmatch=True)
        | ANY_JSON,
    }
)
FRAMES = (NEARLY_A_MOVE | ANY_JSON).map(json.dumps) | st.text() | st.binary()
ONE_SERVER = settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=30)


@pytest.fixture(params=["sqlite", "postgres"])
def database_url(request):
    return request.getfixturevalue(f"{request.param}_url")


@pytest.fixture(autouse=True)
def _nothing_is_logged_as_an_error(caplog):
    yield
    assert [r.getMessage() for r in caplog.get_records("call") if r.levelno >= logging.ERROR] == []


def test_any_frames_leave_a_run_open_to_its_player_and_whole(server):
    player = server.join()

    @ONE_SERVER
    @given(st.lists(FRAMES, max_size=12))
    def send(frames):
        run = player.practice()
        with player.stream(run) as stream:
            for frame in frames:
                stream.send(frame)
            stream.send({"type": "hello", "token": player.token})
            stored = stream.until("welcome")["moves"]
            stream.burst(["resign"], first_seq=len(stored) + 1)
            stream.until("result")
        assert player.run(run)["moves"][: len(stored)] == stored

    send()


def test_any_first_frame_is_answered_or_refused_as_a_bad_hello(server):
    path, [host] = gather(server, "Host")
    paths = [path, f"/runs/{host.practice()['id']}"]
    hellos = st.fixed_dictionaries({"type": st.just("hello"), "token": ANY_JSON.filter(bool)})

    @ONE_SERVER
    @given(st.sampled_from(paths), FRAMES | hellos.map(json.dumps))
    def send(where, frame):
        with Socket(f"ws://127.0.0.1:{server.port}/api/v1{where}/stream") as socket:
            socket.send(frame)
            assert socket.close_code() == 4401

    send()


def test_a_table_answers_every_frame_and_can_still_be_played(server, monkeypatch):
    deal_from(monkeypatch)
    monkeypatch.setattr("mahjong_server.infra.limits.FRAMES_PER_IDLE_REQUEST", 0)
    path, [player] = lay_table(server, "hong-kong", "Host")
    chair = Chair(server, path, player)
    nearly_a_request = st.fixed_dictionaries(
        {
            "type": st.sampled_from(["move", "ready", "hand_over", "take_back"]),
            "hand": st.just(chair.table["hand"]),
            **dict.fromkeys(["prompt", "seat", "move"], st.integers(-1, 4) | st.text() | ANY_JSON),
        }
    )

    @ONE_SERVER
    @given(FRAMES | nearly_a_request.map(json.dumps))
    def send(frame):
        chair.send(frame)
        chair.answer()

    send()
    assert chair.play(chair.view["you"]["moves"][-1]) == "ack"


def test_a_room_ignores_whatever_is_said_after_hello(server):
    path, [host] = gather(server, "Host")
    with look_in(server, path) as onlooker:
        ONE_SERVER(given(FRAMES)(lambda frame: onlooker.send(frame)))()
        host.post(f"{path}/ready")
        while not onlooker.until("room")["room"]["members"][0]["ready"]:
            pass
    assert {message["type"] for message in onlooker.heard} == {"room"}


@pytest.mark.slow
@pytest.mark.timeout(240)
def test_schemathesis_finds_no_server_error(
    start_server, clock, tmp_path, monkeypatch, pytestconfig
):
    # Hypothesis keeps its tables of Unicode there, which take seconds to build.
    monkeypatch.setenv("HYPOTHESIS_STORAGE_DIRECTORY", str(pytestconfig.rootpath / ".hypothesis"))
    server = start_server(signups_per_hour=0)
    path, [player] = gather(server, "Host")
    run = player.daily()
    player.play(run, clock, 60_000)
    # Real values most of the time, or nearly every request would stop at a 404.
    real = {
        "path.game": "match",
        "path.code": path[-6:],
        "path.run_id": run["id"],
        "path.day": "today",
    }
    config = "".join(
        f'[dictionaries.{name[5:]}]\nvalues = ["{value}"]\n' for name, value in real.items()
    )
    config += "[parameters]\n" + "".join(
        f'"{name}" = {{ dictionary = "{name[5:]}", probability = 0.8 }}\n' for name in real
    )
    (tmp_path / "schemathesis.toml").write_text(config)
    # Schemathesis would wait only ten seconds for it, which a busy machine can miss.
    spec = server.http.get(f"{server.url}/openapi.json", timeout=90).raise_for_status()
    (tmp_path / "openapi.json").write_bytes(spec.content)
    command = [Path(sys.executable).with_name("schemathesis"), "run", "openapi.json"]
    command += [f"--url={server.url}"]
    command += ["--checks=not_a_server_error", "--phases=fuzzing", "--max-examples=12", "--seed=1"]
    command += [
        "--generation-database=none",
        "--request-timeout=90",  # The coach works at low priority, and other tests crowd it out.
        "--exclude-path-regex=/me/sessions/(current|.session_id)",
        f"--header=Authorization: Bearer {player.token}",
    ]
    ended = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert ended.returncode == 0, ended.stdout[-4_000:] + ended.stderr[-2_000:]
    assert "passed" in ended.stdout
    assert player.get("/me").is_success, "the fuzzer signed itself out, and so tested little"
