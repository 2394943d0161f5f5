"""Every route of the host's page, found from the app itself, tried by all who may not use it."""

from datetime import timedelta

import pytest
from fastapi.routing import iter_route_contexts
from sqlalchemy import select

from mahjong_server.app import create_app
from mahjong_server.infra.clock import to_datetime
from mahjong_server.infra.settings import Settings
from mahjong_server.infra.storage import schema
from tests.harness.databases import execute
from tests.harness.hosts_page import Browser

pytestmark = pytest.mark.slow

ELSEWHERE = "http://127.0.0.1:1"
CHANGED_BY_HOSTS = (
    schema.admin_log,
    schema.invitations,
    schema.players,
    schema.results,
    schema.server_texts,
    schema.tournaments,
    schema.ways_back,
)


@pytest.fixture
def club(server, clock, admin):
    """An admin, a request for each route, and a form that any of them would act on."""
    host, fast = server.join("Host"), server.join("Fast")
    admin("grant", "Host")
    fast.play(run := fast.daily(), clock, 1_000)
    admin("invite")
    tomorrow = (to_datetime(clock()) + timedelta(days=1)).isoformat()
    created = host.post("/tournaments", name="Cup", game="match", starts_at=tomorrow).json()
    form = {
        "name": "Fast",
        "new_name": "FAST",
        "notice": "Hello",
        "uses": "1",
        "id": admin("invitations").split()[0],
        "code": created["tournament"]["code"],
        "confirmed": "yes",
    }
    app = create_app(Settings(database_url=server.database_url))
    requests = [
        (method, route.path.format(run_id=run["id"]))
        for route in iter_route_contexts(app.routes)
        for method in route.methods or ()
        if "/admin" in route.path or ".admin." in route.endpoint.__module__
    ]
    assert {("GET", "/admin"), ("POST", "/admin/player/ban")} < set(requests)
    return host, requests, form


def statuses(browser, requests, form, headers=None):
    return {
        (method, path): browser.request(
            method, path, headers, **{"data" if method == "POST" else "params": form}
        ).status_code
        for method, path in requests
    }


def stored(server):
    return [execute(server.database_url, select(table)) for table in CHANGED_BY_HOSTS]


def test_every_route_refuses_all_but_an_admin_on_this_site(server, admin, club):
    host, requests, form = club
    former, banned = Browser(server, server.join("Former")), Browser(server, server.join("Banned"))
    for name in ("Former", "Banned"):
        admin("grant", name)
    assert former.get("/admin").is_success
    admin("revoke", "Former")
    admin("ban", "Banned")
    player, before = Browser(server, server.join("Player")), stored(server)

    for browser, status in (Browser(server), 401), (player, 403), (former, 403), (banned, 403):
        assert statuses(browser, requests, form) == dict.fromkeys(requests, status)

    changes, hosts_browser = [each for each in requests if each[0] != "GET"], Browser(server, host)
    for headers in (
        {"Origin": ELSEWHERE},
        {"Origin": "null"},
        {},
        {"Origin": server.url, "Sec-Fetch-Site": "same-site"},
        {"Sec-Fetch-Site": "cross-site"},
    ):
        assert statuses(hosts_browser, changes, form, headers) == dict.fromkeys(changes, 403)
    assert stored(server) == before


def test_the_same_requests_work_for_an_admin_and_each_change_is_logged_as_theirs(
    server, admin, club
):
    host, requests, form = club
    browser = Browser(server, host)
    for request in sorted(requests, key=lambda each: each[1].endswith("/frames")):
        before = admin("log").count("Host (page)")
        assert statuses(browser, [request], form) == {request: 200}
        assert admin("log").count("Host (page)") == before + (request[0] == "POST"), request


def test_what_destroys_is_asked_first(server, club):
    host, requests, form = club
    browser, before = Browser(server, host), stored(server)
    destroying = {"void", "ban", "rename", "way-back", "withdraw", "cancel"}
    paths = [path for _, path in requests if path.rpartition("/")[2] in destroying]
    assert len(paths) == len(destroying)
    for path in paths:
        assert 'name="confirmed"' in browser.send(path, **form | {"confirmed": ""}).text
    assert stored(server) == before
