"""Signing in by cookie, spoken as a browser speaks it."""

import json
from http.cookies import SimpleCookie

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from mahjong_protocol.run_stream import Close
from tests.harness.rooms import gather
from tests.harness.servers import ThreadServer
from tests.harness.waiting import eventually
from tests.harness.wire import refusal

ELSEWHERE = "http://127.0.0.1:1"


def cookie_in(response):
    (cookie,) = SimpleCookie(response.headers["set-cookie"]).values()
    return cookie


def cookie_for(player, **headers):
    """Taken out of the client's jar, so that each request says whether it is sent."""
    headers["Authorization"] = f"Bearer {player.token}"
    response = player.server.http.put("/me/cookie", headers=headers)
    player.server.http.cookies.clear()
    return cookie_in(response)


def sending(cookie, **headers):
    return {"Cookie": f"{cookie.key}={cookie.value}", **headers}


def greeted(server, path, headers, **hello):
    """The first answer to a hello without a token, or the close code."""
    url = f"ws://127.0.0.1:{server.port}/api/v1{path}/stream"
    with connect(url, proxy=None, additional_headers=headers, close_timeout=1) as socket:
        socket.send(json.dumps({"type": "hello", **hello}))
        try:
            return json.loads(socket.recv(20))["type"]
        except ConnectionClosed as closed:
            return closed.rcvd.code


def test_a_cookie_stands_for_its_token_until_it_signs_out(server):
    cookie = cookie_for(server.join("East"))
    assert (cookie["httponly"], cookie["samesite"], cookie["secure"]) == (True, "lax", "")
    headers = sending(cookie, Origin=server.url)
    me = server.http.get("/me", headers=headers)
    assert (me.json(), me.headers["cache-control"]) == ({"name": "East"}, "private, no-store")
    assert server.http.get("/visitor", headers=headers).json()["name"] == "East"
    bearer = {"Authorization": f"Bearer {server.join('West').token}"}
    assert server.http.get("/me", headers=headers | bearer).json() == {"name": "West"}

    signed_out = server.http.delete("/me/sessions/current", headers=headers)
    assert cookie_in(signed_out)["max-age"] == "0"
    assert refusal(server.http.get("/me", headers=headers)) == (401, "unauthorized")
    assert server.http.get("/visitor", headers=headers).json()["name"] is None
    assert server.http.get("/leaderboards/match/all-time", headers=headers).is_success


def test_only_this_sites_pages_change_anything_by_cookie(server):
    player = server.join()
    cookie, run = cookie_for(player), player.practice()

    def create_room(**headers):
        return server.http.post(
            "/rooms", json={"game": "match"}, headers=sending(cookie, **headers)
        )

    for headers in (
        {},
        {"Origin": ELSEWHERE},
        {"Origin": "null"},
        {"Origin": "http://["},
        {"Origin": server.url, "Sec-Fetch-Site": "same-site"},
    ):
        assert refusal(create_room(**headers)) == (403, "wrong_origin")
        assert greeted(server, f"/runs/{run['id']}", sending(cookie, **headers)) == Close.BAD_HELLO
    assert player.get("/rooms").json() == []
    for headers in (
        {"Origin": server.url},
        {"Origin": "https://games.test", "X-Forwarded-Host": "games.test"},
        {"Origin": "https://games.test", "Sec-Fetch-Site": "same-origin"},
    ):
        assert create_room(**headers).status_code == 201
        assert greeted(server, f"/runs/{run['id']}", sending(cookie, **headers)) == "welcome"


def test_a_rooms_socket_takes_a_good_cookie_and_lets_any_other_watch(server, monkeypatch):
    path, (host,) = gather(server, "East")
    cookie = cookie_for(host)
    own_page = sending(cookie, Origin=server.url)
    strangers = [
        (sending(cookie, Origin=ELSEWHERE), {}),
        (own_page | {"Cookie": f"{cookie.key}=stale"}, {}),
        (own_page, {"anonymous": True}),
    ]
    for headers, hello in strangers:
        assert greeted(server, path, headers, **hello) == "room"
    monkeypatch.setattr("mahjong_server.infra.limits.VIEWERS_PER_ROOM", 0)  # Members only.
    for headers, hello in strangers:
        assert greeted(server, path, headers, **hello) == Close.TRY_AGAIN
    assert eventually(lambda: greeted(server, path, own_page) == "room")


def test_each_page_renews_the_cookie_and_is_kept_for_nobody_else(server):
    cookie = cookie_for(server.join("<East>"))
    for path in ("/rooms", "/no-such-page"):
        page = server.http.get(server.url + path, headers=sending(cookie))
        server.http.cookies.clear()
        assert 'data-player="&lt;East&gt;"' in page.text
        assert int(cookie_in(page)["max-age"]) > 365 * 24 * 3_600
        assert (page.headers["cache-control"], page.headers["vary"]) == (
            "private, no-cache",
            "Cookie",
        )
    assert 'data-player=""' in server.http.get(f"{server.url}/rooms").text


def test_behind_a_proxy_it_is_secure_and_each_server_on_a_host_has_its_own(
    sqlite_url, clock, running
):
    server = running(ThreadServer(clock, database_url=sqlite_url, root_path="/mahjong"))
    player, https = server.join(), {"X-Forwarded-Proto": "https", "Host": "games.test"}
    cookie = cookie_for(player, **https)
    assert (cookie["secure"], cookie["path"]) == (True, "/mahjong")
    assert cookie.key != cookie_for(player, **https | {"Host": "games.test:8443"}).key
    for origin, status in (("https://games.test", 204), ("http://games.test", 403)):
        headers = sending(cookie, Origin=origin, **https)
        assert server.http.put("/me/cookie", headers=headers).status_code == status


@pytest.mark.parametrize("is_invite_only", [False, True])
def test_a_stranger_learns_whether_an_invitation_is_needed(start_server, is_invite_only):
    visitor = start_server(invite_only=is_invite_only).get("/visitor").json()
    assert visitor == {"name": None, "invite_needed": is_invite_only}
