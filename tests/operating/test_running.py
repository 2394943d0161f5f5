import json
import os
import socket
import subprocess
import sys
import tempfile

import pytest

from mahjong_server import cli
from mahjong_server.infra.storage.move_log import MoveLog
from mahjong_server.ops.serving import process as serving
from tests.harness.servers import ProcessServer
from tests.harness.waiting import eventually
from tests.harness.wire import refusal


def test_the_server_takes_all_the_open_files_it_may_and_never_delays_an_answer():
    resource = pytest.importorskip("resource")
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most - 1, most))
    serving.allow_many_connections()
    assert resource.getrlimit(resource.RLIMIT_NOFILE) == (most, most)
    with (
        serving.listen("127.0.0.1", 0) as listener,
        socket.create_connection(listener.getsockname()),
        listener.accept()[0] as accepted,
    ):
        assert accepted.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)


def test_sigterm_stores_what_was_read_and_the_log_is_json_without_secrets(
    sqlite_url, running, capfd, stock_deals
):
    stock_deals(sqlite_url)
    server = running(ProcessServer(database_url=sqlite_url))
    player = server.join('A"} {')
    run = player.daily()
    player.run(run)
    with player.stream(run) as stream:
        stream.burst(["a1b1"] * 50)
        stream.burst(["nonsense"], first_seq=51)
        stream.until("rejected")
        server.process.terminate()
        assert stream.close_code() == 1012
    assert server.process.wait() == 0
    log = capfd.readouterr().err
    lines = [json.loads(line) for line in log.splitlines()]
    assert {"route": "/api/v1/runs/{run_id}", "status": 200}.items() <= lines[2].items()
    assert not [
        secret for secret in (player.token, player.recovery_code, run["id"]) if secret in log
    ]
    server.start()
    assert len(player.run(run)["moves"]) == 50


def test_metrics_count_moves_and_can_need_a_token(start_server, clock):
    server = start_server(metrics_token="sesame")
    url = f"{server.url}/metrics"

    def moves_stored():
        text = server.http.get(url, headers={"Authorization": "Bearer sesame"}).text
        return next(
            float(x.split()[1]) for x in text.splitlines() if x.startswith("mahjong_moves_total")
        )

    before, player = moves_stored(), server.join()
    player.play(player.practice(), clock, 1_000, ["a1b1", "resign"])
    assert moves_stored() == before + 2
    assert refusal(server.get(url)) == (401, "unauthorized")


def test_a_sub_path_works_whether_or_not_the_proxy_strips_it(start_server):
    server = start_server(root_path="mahjong/")
    for prefix in ["", "/mahjong"]:
        assert server.get(f"{server.url}{prefix}/api/v1/server").status_code == 200
        assert 'href="/mahjong/' in server.get(f"{server.url}{prefix}/").text


@pytest.mark.skipif(not hasattr(os, "getuid"), reason="this system has no user ids")
def test_an_unwritable_volume_stops_the_start_naming_the_path_the_user_and_the_fix():
    # Root can write anywhere, so it steps down once the program is loaded.
    user = os.getuid() or 65_534
    program = f"""if True:
        import os, encodings.idna
        from mahjong_server.infra import settings
        from mahjong_server import cli
        settings.read_settings()
        os.setuid({user})
        cli.main(["serve", "--port", "0"])
    """
    with tempfile.TemporaryDirectory() as volume:
        os.chmod(volume, 0o555)
        environment = os.environ | {"MAHJONG_DATA_DIR": volume}
        ended = subprocess.run(
            [sys.executable, "-c", program], env=environment, capture_output=True, text=True
        )
    assert (ended.returncode, ended.stdout) == (1, "")
    assert f"Cannot write to {volume} as user {user}" in ended.stderr
    assert f"chown -R {user} {volume}" in ended.stderr


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("MAHJONG_REDIS_URL", "host:6379/secret"),
        ("MAHJONG_REDIS_URL", "redis://:secret/x@host:1"),
        ("MAHJONG_REDIS_URL", "redis://:secret@host:1?family=0"),
        ("MAHJONG_ROOT_PATH", "https://host/secret"),
        ("MAHJONG_TRUSTED_PROXIES", "secret"),
        ("MAHJONG_LOG_LEVEL", "secret"),
    ],
)
def test_a_bad_setting_is_named_without_its_value(monkeypatch, name, value):
    monkeypatch.setenv(name, value)
    with pytest.raises(SystemExit, match=name) as stopped:
        cli.main(["serve", "--port", "0"])
    assert "secret" not in str(stopped.value)


def test_a_background_loop_that_fails_is_started_again(start_server, monkeypatch):
    really_write, starts = MoveLog.write_forever, []

    async def fail_the_first_time(log):
        starts.append(log)
        if len(starts) == 1:
            raise RuntimeError("a fault")
        await really_write(log)

    monkeypatch.setattr(MoveLog, "write_forever", fail_the_first_time)
    player = start_server().join()
    eventually(lambda: len(starts) == 2)
    with player.stream(player.practice()) as stream:
        assert stream.move(1, "a1b1") == {"type": "ack", "seq": 1}
