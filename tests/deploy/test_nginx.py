"""A real nginx with TLS in front of a real server, configured by the text of docs/hosting.md."""

import json
import os
import re
import shutil
import socket
import ssl
import subprocess
from pathlib import Path
from urllib.parse import urljoin

import httpx
import pytest
import trustme
from websockets.sync.client import connect

from mahjong_client.api import Client, Unreachable
from mahjong_client.api.transport import tls_context
from tests.harness.servers import ThreadServer
from tests.harness.waiting import eventually, missing
from tests.harness.wire import moves_to_finish, refusal

HOSTING = (Path(__file__).parents[2] / "docs/hosting.md").read_text(encoding="utf-8")
[DOCUMENTED] = re.findall(r"```nginx\n(.*?)```", HOSTING, re.DOTALL)
STRIPPING_THE_PREFIX = DOCUMENTED.replace(":8000;", ":8000/;")

# The least that stands for a host's own nginx.conf, writing only to its own folder.
AROUND = """
daemon off;
master_process off;
pid nginx.pid;
events {}
http {
    access_log off;
    client_body_temp_path temp;
    proxy_temp_path temp;
    fastcgi_temp_path temp;
    uwsgi_temp_path temp;
    scgi_temp_path temp;
    server {
        listen 127.0.0.1:%d ssl;
        ssl_certificate site.pem;
        ssl_certificate_key site.pem;
        %s
    }
}
"""


class Nginx:
    def __init__(self, folder, locations):
        program = shutil.which("nginx", path=f"{os.environ['PATH']}{os.pathsep}/usr/sbin")
        if not program:
            missing("nginx is not installed")
        with socket.create_server(("127.0.0.1", 0)) as free:
            port = free.getsockname()[1]
        (folder / "nginx.conf").write_text(AROUND % (port, locations))
        self.url = f"https://127.0.0.1:{port}/mahjong"
        self._process = subprocess.Popen(
            [program, "-p", folder, "-c", "nginx.conf", "-e", "stderr"]
        )
        # It writes this file once it listens.
        eventually(lambda: (folder / "nginx.pid").exists() or self._process.poll() is not None)
        assert self._process.poll() is None, "nginx did not start"

    def stop(self):
        self._process.kill()
        self._process.wait()


@pytest.fixture
def trusting(tmp_path, monkeypatch):
    """Gives nginx a certificate, and has the SDK trust it. Returns the same trust for httpx."""
    authority = trustme.CA()
    site = authority.issue_cert("127.0.0.1")
    site.private_key_and_cert_chain_pem.write_to_path(tmp_path / "site.pem")
    authority.cert_pem.write_to_path(tmp_path / "authority.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "authority.pem"))
    tls_context.cache_clear()
    yield ssl.create_default_context(cafile=tmp_path / "authority.pem")
    tls_context.cache_clear()


@pytest.fixture
def host(tmp_path, sqlite_url, clock, running, trusting):
    def start(locations=DOCUMENTED, **settings):
        server = ThreadServer(clock, database_url=sqlite_url, root_path="/mahjong", **settings)
        running(server)
        return running(Nginx(tmp_path, locations.replace(":8000", f":{server.port}"))).url

    return start


@pytest.fixture
def visitor(trusting):
    with httpx.Client(verify=trusting, trust_env=False, timeout=60) as http:
        yield http


either_way = pytest.mark.parametrize(
    "locations", [DOCUMENTED, STRIPPING_THE_PREFIX], ids=["as documented", "stripping the prefix"]
)


@either_way
def test_a_run_is_played_over_the_socket_under_a_sub_path(host, locations):
    with Client(host(locations, review_rate=0)) as client:
        client.join("East")
        run = client.start_daily()
        with client.play(run) as live:
            for move in moves_to_finish(run.model_dump()):
                live.play(move)
            assert live.wait().rank == 1


@either_way
def test_a_page_keeps_its_links_and_assets_under_the_sub_path(host, visitor, locations):
    url = host(locations)
    page = visitor.get(f"{url}/").raise_for_status().text

    named = set(re.findall(r'(?:href|src)="([^"#]+)"', page))
    assert {".css", ".js", ".svg"} <= {Path(link).suffix for link in named}
    for link in named:
        assert link.startswith("/mahjong/")
        visitor.get(urljoin(url, link)).raise_for_status()
    assert f'<meta property="og:url" content="{url}/' in page


@either_way
def test_a_cookie_signs_in_requests_and_sockets(host, visitor, trusting, locations):
    url = host(locations)
    api, origin = f"{url}/api/v1", url.removesuffix("/mahjong")
    token = visitor.post(f"{api}/players", json={"name": "East"}).json()["token"]
    kept = visitor.put(f"{api}/me/cookie", headers={"Authorization": f"Bearer {token}"})
    assert "; Secure" in kept.headers["set-cookie"]
    practice = {"game": "match", "mode": "practice"}
    started = visitor.post(f"{api}/runs", json=practice, headers={"Origin": origin})

    stream = f"wss{api.removeprefix('https')}/runs/{started.json()['id']}/stream"
    headers = {name: started.request.headers[name] for name in ("Cookie", "Origin")}
    with connect(stream, ssl=trusting, proxy=None, additional_headers=headers) as socket:
        socket.send('{"type": "hello"}')
        assert json.loads(socket.recv(20))["type"] == "welcome"


def test_the_bare_sub_path_leads_to_the_site_and_metrics_stay_inside(host, visitor):
    url = host()
    assert visitor.get(url, follow_redirects=True).raise_for_status().url == f"{url}/"
    assert visitor.get(f"{url}/metrics").status_code == 404


def test_the_client_names_a_refused_upgrade_before_it_spends_the_ranked_attempt(host):
    forgetful = re.sub(r".*\$http_upgrade;\n", "", DOCUMENTED)
    with Client(host(forgetful)) as client:
        client.join("East")
        with pytest.raises(Unreachable, match="WebSocket upgrade was refused"):
            client.start_daily()
        assert not client.my_runs()


def test_a_visitor_cannot_pass_for_another_address(host, visitor):
    players = f"{host(signups_per_hour=1, trusted_proxies='*')}/api/v1/players"
    visitor.post(players, json={"name": "East"}).raise_for_status()
    again = visitor.post(players, json={"name": "West"}, headers={"X-Forwarded-For": "192.0.2.7"})
    assert refusal(again)[0] == 429
