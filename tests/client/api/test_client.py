import re
import ssl
import subprocess
import sys
from functools import partial
from pathlib import Path

import pytest
import trustme
from sqlalchemy import insert, select, update
from websockets.asyncio.client import ClientConnection, connect

from mahjong_client.api import Client, Refused, Unreachable, UpgradeNeeded
from mahjong_client.api.transport import tls_context
from mahjong_engine import IllegalMove
from mahjong_engine.match import MatchState
from mahjong_server.infra.clock import system_clock
from mahjong_server.infra.storage.schema import dailies, moves, runs
from tests.harness.databases import execute
from tests.harness.outages import write_lock
from tests.harness.relay import Relay
from tests.harness.servers import ThreadServer
from tests.harness.waiting import eventually


@pytest.fixture
def client(shared_server, new_name):
    with Client(shared_server.url) as client:
        client.join(new_name())
        yield client


def test_a_run_is_played_over_https_under_a_sub_path(server, running, tmp_path, monkeypatch):
    authority, tls = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert("127.0.0.1").configure_cert(tls)
    address = f"https://{running(Relay(server.port, '/mahjong', tls=tls)).address}/"
    with Client(address) as client, pytest.raises(Unreachable, match="certificate"):
        client.daily()
    authority.cert_pem.write_to_path(tmp_path / "authority.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "authority.pem"))
    tls_context.cache_clear()
    with Client(address) as client:
        client.join("East")
        with client.play(client.start_daily()) as live:
            live.resign()
            assert live.wait().rank == 1
    tls_context.cache_clear()


def test_a_refusal_carries_the_servers_code(client):
    with pytest.raises(Refused) as refused:
        client.start_practice("s18664")
    assert refused.value.code == "unplayable_seed"


def test_an_illegal_move_is_refused_at_once_and_not_sent(client):
    with client.play(client.start_practice("game-0")) as live:
        with pytest.raises(IllegalMove):
            live.play("a1g5")
        live.resign()
        live.wait()
        assert client.run(live.run.id).moves == ["resign"]


def test_on_a_conflict_the_client_takes_the_servers_moves(server, sqlite_url):
    with (
        Client(server.url, server.join("East").token) as client,
        client.play(client.start_practice("game-0")) as live,
    ):
        eventually(lambda: live.status == "online")
        execute(sqlite_url, insert(moves).values(instance_id=1, seq=1, actor=0, move="a1b1", at=0))
        live.play("c1d1")
        eventually(lambda: live.moves == ["a1b1"])
        assert live.state == MatchState.from_seed("game-0").play("a1b1")


def test_a_wrong_sub_path_says_to_check_the_address(shared_server):
    with (
        Client(f"{shared_server.url}/wrong") as client,
        pytest.raises(Unreachable, match="the address"),
    ):
        client.server_info()


@pytest.mark.parametrize(
    ("name", "value"), [("ALL_PROXY", "socks4://127.0.0.1"), ("SSL_CERT_FILE", "/no/such/file")]
)
def test_a_broken_network_setting_is_named(monkeypatch, name, value):
    monkeypatch.setenv(name, value)
    tls_context.cache_clear()
    with pytest.raises(Unreachable, match=name):
        Client("server.invalid")


def test_unknown_rules_say_upgrade_before_the_attempt_is_spent(server, sqlite_url, running):
    execute(sqlite_url, update(dailies).values(rules_version=2))
    with Client(running(ThreadServer(system_clock, database_url=sqlite_url)).url) as client:
        client.join("East")
        with pytest.raises(UpgradeNeeded):
            client.start_daily()
        assert client.my_runs() == []


def test_the_example_in_the_manual_runs(shared_server):
    manual = (Path(__file__).parents[3] / "docs" / "sdk.md").read_text("utf-8")
    example = re.search(r"```python\n(.*?)```", manual, re.DOTALL)[1]
    check = "import sys; assert 'pygame' not in sys.modules"
    program = f"{example.replace('localhost:8000', shared_server.url)}\n{check}"
    output = subprocess.check_output([sys.executable, "-c", program], text=True)
    assert output.startswith("unranked")


@pytest.mark.slow
def test_a_silent_socket_is_replaced_though_attempts_in_the_silence_hang(relay, monkeypatch):
    # With no end to an attempt, only one that overlaps it can get through.
    patient = partial(connect, proxy=None, open_timeout=None)
    monkeypatch.setattr("mahjong_client.api.reconnecting_socket._connect", patient)
    with Client(relay.address) as client:
        client.join("East")
        with client.play(client.start_daily()) as live:
            eventually(lambda: live.status == "online")
            relay.silence()
            live.resign()
            eventually(lambda: live.status == "offline")
            relay.mend()
            assert live.wait().ended == "resigned"


@pytest.mark.slow
def test_a_socket_is_kept_while_only_the_database_is_slow(server, monkeypatch):
    pings, ping = [], ClientConnection.ping
    monkeypatch.setattr(ClientConnection, "ping", lambda it: pings.append(it) or ping(it))
    with Client(server.url) as client:
        client.join("East")
        with client.play(client.start_daily()) as live:
            eventually(lambda: live.status == "online")
            with write_lock(server.database_url):
                live.resign()
                eventually(lambda: len(pings) > 4)
            assert live.wait().ended == "resigned"
    assert execute(server.database_url, select(runs.c.sockets)) == [(1,)]
