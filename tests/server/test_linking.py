"""Linking a second device by a short code."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from mahjong_server.infra import limits
from mahjong_server.players.devices import device_name
from tests.harness.wire import refusal

WRONG = 401, "wrong_link_code"
IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 18_0 like Mac OS X) Version/18.0 Mobile Safari/604.1"


def new_code(player):
    return player.post("/me/link-code").raise_for_status().json()["code"]


@pytest.mark.both_databases
def test_a_code_signs_in_one_device_in_any_process(start_server):
    here, there = start_server(), start_server()
    player = here.join("East")
    typed = {"code": new_code(player).lower().replace("-", " ")}

    def link(server):
        return server.http.post("/sessions/linked", json=typed, headers={"User-Agent": IPHONE})

    with ThreadPoolExecutor() as at_once:
        won, *lost = sorted(at_once.map(link, [here, there] * 3), key=lambda r: r.status_code)
    assert won.json()["name"] == "East"
    assert {refusal(response) for response in lost} == {WRONG}
    player.token = won.json()["token"]
    devices = {s["current"]: s["device"] for s in player.get("/me/sessions").json()}
    assert devices == {False: None, True: "Safari on iPhone"}


def test_a_code_ends_with_its_time_its_successor_or_its_sign_in(server, clock):
    player = server.join()
    link = player.post("/me/link-code").json()
    clock.advance(link["expires_in_ms"])
    assert refusal(server.post("/sessions/linked", code=link["code"])) == WRONG

    replaced, latest = new_code(player), new_code(player)
    assert refusal(server.post("/sessions/linked", code=replaced)) == WRONG
    clock.advance(link["expires_in_ms"] - 1)
    assert server.post("/sessions/linked", code=latest).status_code == 201

    orphaned = new_code(player)
    player.request("DELETE", "/me/sessions/current")
    assert refusal(server.post("/sessions/linked", code=orphaned)) == WRONG


def test_guesses_are_limited_even_when_they_come_all_at_once(server):
    code, guesses = new_code(server.join()), limits.LINK_TRIES_PER_HOUR + 5
    with ThreadPoolExecutor(guesses) as at_once:
        answers = at_once.map(
            lambda n: server.post("/sessions/linked", code=str(n)), range(guesses)
        )
    assert [refusal(answer) for answer in answers].count(WRONG) == limits.LINK_TRIES_PER_HOUR
    assert refusal(server.post("/sessions/linked", code=code)) == (429, "rate_limited")


@pytest.mark.parametrize(
    ("user_agent", "name"),
    [
        ("Mozilla/5.0 (Linux; Android 10; K) Chrome/130.0 Mobile Safari/537", "Chrome on Android"),
        ("Mozilla/5.0 (Windows NT 10.0) Chrome/130.0 Safari/537.36 Edg/130.0", "Edge on Windows"),
        ("MahjongRace (Darwin)", "Mahjong Race on Mac"),
        ("<script>", None),
    ],
)
def test_a_device_is_named_in_our_own_words(user_agent, name):
    assert device_name(user_agent) == name
