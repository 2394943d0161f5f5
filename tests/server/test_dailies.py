from concurrent.futures import ThreadPoolExecutor
from hashlib import sha256

import pytest

from mahjong_engine.match.game import Match
from tests.harness.servers import DAY, HOUR
from tests.harness.wire import refusal


def test_the_seed_is_secret_until_an_hour_after_the_close_and_then_proves_the_deck(server, clock):
    daily = server.today()
    assert daily | {"commitment": None, "par": None} == {
        "date": "2026-03-02",
        "number": 1,
        "rules_version": 1,
        "closes_at": "2026-03-03T00:00:00Z",
        "reveals_at": "2026-03-03T01:00:00Z",
        "commitment": None,
        "seed": None,
        "par": None,
        "par_run_id": None,
    }
    deal = server.join().daily()["deal"]
    clock.set("2026-03-03T00:59:59.999Z")
    assert server.get("/dailies/match/2026-03-02").json()["seed"] is None
    clock.advance(1)
    seed = server.get("/dailies/match/2026-03-02").json()["seed"]
    assert len(bytes.fromhex(seed)) == 16
    assert sha256(seed.encode()).hexdigest() == daily["commitment"]
    assert Match().deal(seed) == deal


def test_days_to_come_and_days_never_dealt_are_not_found(server, clock):
    clock.advance(3 * DAY)
    assert server.today()["number"] == 4
    for day in ["2026-03-01", "2026-03-03", "2026-03-06", "9999-12-31", "0001-01-01"]:
        assert refusal(server.get(f"/dailies/match/{day}")) == (404, "no_such_day")
    for day in ["yesterday", "2026-02-30", "20260302"]:
        assert refusal(server.get(f"/dailies/match/{day}")) == (422, "invalid_request")
    assert refusal(server.get("/dailies/chess/today")) == (404, "no_such_game")
    assert [day["number"] for day in server.get("/dailies/match").json()] == [4, 1]
    assert [day["number"] for day in server.get("/dailies/match", before="2026-03-05").json()] == [
        1
    ]


@pytest.mark.parametrize(
    ("zone", "day", "opens", "closes"),
    [
        ("America/New_York", "2026-03-08", "2026-03-08T05:00:00Z", "2026-03-09T04:00:00Z"),
        ("America/New_York", "2026-11-01", "2026-11-01T04:00:00Z", "2026-11-02T05:00:00Z"),
        ("America/Santiago", "2026-09-05", "2026-09-05T04:00:00Z", "2026-09-06T04:00:00Z"),
        ("Asia/Kathmandu", "2026-03-03", "2026-03-02T18:15:00Z", "2026-03-03T18:15:00Z"),
    ],
    ids=["23 hours", "25 hours", "no midnight", "45 minutes off"],
)
def test_the_day_turns_at_the_servers_own_midnight(start_server, clock, zone, day, opens, closes):
    clock.set(opens)
    clock.advance(-1)
    server = start_server(timezone=zone)
    assert server.today()["date"] < day
    clock.advance(1)
    assert (server.today()["date"], server.today()["closes_at"]) == (day, closes)
    clock.set(closes)
    clock.advance(-1)
    assert server.today()["date"] == day
    clock.advance(1)
    assert server.today()["date"] > day


def test_changing_the_time_zone_never_deals_a_day_again(start_server, clock):
    clock.set("2026-03-02T05:00:00Z")
    first = start_server(timezone="UTC").today()
    west = start_server(timezone="Pacific/Honolulu")
    assert west.today() == first, "it is still the first of March there"
    clock.advance(20 * HOUR)
    assert west.today()["date"] == "2026-03-03", "the second has closed, and stays closed"
    assert west.get("/dailies/match/2026-03-02").json()["commitment"] == first["commitment"]


def test_two_processes_that_deal_at_once_agree(start_server, clock):
    servers = [start_server(), start_server()]
    clock.advance(DAY)
    with ThreadPoolExecutor(8) as pool:
        dailies = list(pool.map(lambda server: server.today(), servers * 4))
    assert dailies == [dailies[0]] * 8
    assert dailies[0]["number"] == 2
