"""A table's options and seats."""

import pytest

from tests.harness.tables import Chair, deal_from
from tests.harness.waiting import eventually
from tests.harness.wire import refusal


def seats_in(room):
    return [member["name"] for member in sorted(room["members"], key=lambda m: m["seat"])]


@pytest.mark.parametrize("database_url", ["postgres"], indirect=True)
def test_the_host_chooses_the_options_the_seats_and_the_first_dealer(server, monkeypatch):
    deal_from(monkeypatch)
    host, guest = server.join("Host"), server.join("Guest")
    room = host.post("/rooms", game="fujian", options={"length": "1-round"}).json()
    assert room["options"] == {"length": "1-round", "first_dealer": 0}
    path = f"/rooms/{room['code']}"
    host.post(f"{path}/bots", level="novice", seat=1)
    guest.post(f"{path}/join")
    guest.post(f"{path}/ready")
    assert refusal(host.post(f"{path}/bots", level="expert", seat=2)) == (409, "seat_taken")
    host.post(f"{path}/bots", level="expert")
    room = host.post(f"{path}/seats", name="host", seat=3).json()
    assert seats_in(room) == ["Expert Bot 1", "Novice Bot 1", "Guest", "Host"]
    assert refusal(server.join("Fifth").post(f"{path}/join")) == (409, "room_full")
    assert refusal(guest.post(f"{path}/options", options={})) == (403, "not_host")
    assert refusal(guest.post(f"{path}/seats", name="Guest", seat=0)) == (403, "not_host")
    assert refusal(host.post(f"{path}/seats", name="Fifth", seat=0)) == (403, "not_in_room")

    host.post(f"{path}/options", options={"first_dealer": 2})
    assert host.post(f"{path}/ready").json()["phase"] == "lobby", "the guest has yet to agree"
    guest.post(f"{path}/ready")
    table = Chair(server, path, guest).table
    assert [sitter["name"] for sitter in table["sitters"]] == seats_in(room)
    assert (table["seat"], table["view"]["dealer"]) == (2, 2)
    assert table["view"]["options"] == {"length": "1-round", "first_dealer": 2}
    assert refusal(host.post(f"{path}/options", options={})) == (409, "round_in_play")


@pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)
def test_what_a_game_does_not_offer_is_refused_with_the_cause(server):
    host = server.join()
    table, race = (host.post("/rooms", game=game).json()["code"] for game in ("hong-kong", "match"))
    for path, body, cause in [
        ("/rooms", {"game": "hong-kong", "options": {"cap": 9}}, "one of: 8, 10, 13"),
        ("/rooms", {"game": "fujian", "options": {"cap": 10}}, "no option 'cap'"),
        (f"/rooms/{table}/options", {"options": {"minimum_faan": [1]}}, "Minimum faan"),
        (f"/rooms/{table}/bots", {"level": "steady"}, "novice, expert"),
        (f"/rooms/{table}/seats", {"name": host.name, "seat": 4}, "seat"),
        (f"/rooms/{race}/options", {"options": {"cap": 10}}, "no options"),
        (f"/rooms/{race}/bots", {"level": "expert", "seat": 1}, "no seats"),
    ]:
        response = host.post(path, **body)
        assert refusal(response) == (422, "invalid_request")
        assert cause in response.json()["detail"]
    assert len(host.get("/rooms").json()) == 2
    bot = host.post(f"/rooms/{table}/bots", level="novice").json()["members"][1]
    left = host.request("DELETE", f"/rooms/{table}/bots", params={"name": bot["name"]})
    assert seats_in(left.json()) == [host.name]


@pytest.mark.slow
def test_a_locked_phone_keeps_its_seat_in_a_private_lobby_for_a_quarter_of_an_hour(server, clock):
    host = server.join()
    private, public = (
        f"/rooms/{host.post('/rooms', game='fujian', public=is_public).json()['code']}"
        for is_public in (False, True)
    )
    clock.advance(14 * 60_000)
    eventually(lambda: not server.get(public).json()["members"])
    assert seats_in(server.get(private).json()) == [host.name]
    clock.advance(61_000)
    eventually(lambda: not server.get(private).json()["members"])
