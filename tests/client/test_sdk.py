import json
import re
import ssl
import subprocess
import sys
from pathlib import Path

import pytest
import trustme
from sqlalchemy import insert, update

from mahjong_client.api import BadAddress, Client, Refused, Unreachable, UpgradeNeeded
from mahjong_client.api.address import server_url
from mahjong_client.api.run_sync import RunSync
from mahjong_client.api.transport import tls_context
from mahjong_engine import IllegalMove
from mahjong_engine.match import MatchState
from mahjong_engine.match.game import Match
from mahjong_server.infra.clock import system_clock
from mahjong_server.infra.storage.schema import dailies, moves
from tests.harness.databases import execute
from tests.harness.relay import Relay
from tests.harness.servers import ThreadServer
from tests.harness.waiting import eventually


@pytest.fixture
def client(server):
    with Client(server.url) as client:
        client.join("East")
        yield client


@pytest.mark.parametrize(
    ("typed", "url"),
    [
        ("host:8000", "http://host:8000"),
        (" HTTP://Host:8000/ \n", "http://host:8000"),
        ("192.168.1.5", "http://192.168.1.5"),
        ("[::1]:8000", "http://[::1]:8000"),
        ("den.local", "http://den.local"),
        ("example.org", "https://example.org"),
        ("example.org:443", "https://example.org"),
        ("example.org:80/", "http://example.org"),
        ("https://example.org/Mahjong/?x=1#top", "https://example.org/Mahjong"),
        ("wss://example.org/mahjong/api/v1/", "https://example.org/mahjong"),
        ("host：８０００", "http://host:8000"),
    ],
)
def test_an_address_may_be_typed_as_people_do(typed, url):
    assert server_url(typed) == url == server_url(url)


@pytest.mark.parametrize(
    "typed",
    ["", "http://", "two words", "ftp://host", "host:port", "host:99999", "a..b", "me@host"],
)
def test_what_is_no_address_is_refused(typed):
    with pytest.raises(BadAddress):
        server_url(typed)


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


def test_on_a_conflict_the_client_takes_the_servers_moves(client, sqlite_url):
    with client.play(client.start_practice("game-0")) as live:
        eventually(lambda: live.status == "online")
        execute(sqlite_url, insert(moves).values(instance_id=1, seq=1, actor=0, move="a1b1", at=0))
        live.play("c1d1")
        eventually(lambda: live.moves == ["a1b1"])
        assert live.state == MatchState.from_seed("game-0").play("a1b1")


def test_a_wrong_sub_path_says_to_check_the_address(server):
    with Client(f"{server.url}/wrong") as client, pytest.raises(Unreachable, match="the address"):
        client.server_info()


@pytest.mark.parametrize(
    ("name", "value"), [("ALL_PROXY", "socks5://127.0.0.1"), ("SSL_CERT_FILE", "/no/such/file")]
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


def test_messages_and_fields_from_a_newer_server_are_ignored(client):
    sync = RunSync(Match(), client.start_practice("game-0"), client.token, clock=lambda: 0)
    sync.receive(json.dumps({"type": "fireworks"}))
    sync.receive(json.dumps({"type": "ack", "seq": 3, "colour": "red"}))
    assert sync.saved_count == 3


def test_the_example_in_the_manual_runs(server):
    manual = (Path(__file__).parents[2] / "docs" / "sdk.md").read_text("utf-8")
    example = re.search(r"```python\n(.*?)```", manual, re.DOTALL)[1]
    check = "import sys; assert 'pygame' not in sys.modules"
    program = f"{example.replace('localhost:8000', server.url)}\n{check}"
    output = subprocess.check_output([sys.executable, "-c", program], text=True)
    assert output.startswith("unranked")
