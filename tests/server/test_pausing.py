"""Solitaire on the server: only visible time counts."""

import pytest

from mahjong_engine.registry import SOLO_GAMES
from mahjong_server.play.runs import absences
from tests.harness.servers import DAY, HOUR
from tests.harness.waiting import eventually
from tests.harness.wire import refusal

GAME = SOLO_GAMES["solitaire"]


def start(player):
    run = player.post("/runs", game="solitaire", mode="daily").raise_for_status().json()
    return run, list(GAME.demo_moves(GAME.start(run["deal"])))


def profile(player):
    return player.get("/profiles/solitaire", name=player.name).raise_for_status().json()


def test_a_pause_stops_the_clock_and_bars_moves(server, clock):
    player = server.join()
    run, line = start(player)
    with player.stream(run) as stream:
        clock.advance(7_000)
        stream.move(1, "pause")
        clock.advance(HOUR)
        assert stream.move(2, line[0])["code"] == "illegal"
        stream.move(2, "resume")
        clock.advance(23_000)
        stream.burst(line, first_seq=3)
        result = stream.until("result")
    assert (result["elapsed_ms"], result["score"], result["rank"]) == (30_000, 1000, 1)
    won = {award["name"] for award in profile(player)["achievements"] if award["won_on"]}
    assert won == {"First Table", "A Clean Hand", "Quick Hands", "Lightning Hands"}
    assert (profile(player)["tickets"], profile(player)["streak"]) == (40 + 10 + 20 + 15 + 30, 1)


def test_match_cannot_be_paused(server):
    player = server.join()
    with player.stream(player.practice()) as stream:
        assert stream.move(1, "pause")["code"] == "malformed"


@pytest.mark.parametrize("is_closed", [True, False], ids=["closed", "half open"])
def test_a_lost_socket_pauses_at_its_last_heartbeat(server, clock, is_closed):
    player = server.join()
    run, line = start(player)
    with player.stream(run) as stream:
        clock.advance(4_000)
        stream.send({"type": "heartbeat"})
        stream.until("heartbeat")
        stream.move(1, line[0])
        clock.advance(5_000)
        if is_closed:
            stream.__exit__()
            eventually(lambda: player.run(run)["moves"][-1] == "pause")
        with server.socket(run["id"]) as again:
            welcome = again.hello(player.token)
    assert (welcome["moves"], welcome["elapsed_ms"]) == ([line[0], "pause"], 4_000)


def test_a_run_that_nobody_opens_is_paused_at_its_start(server, clock, monkeypatch):
    monkeypatch.setattr(absences, "_PRESENCE_EVERY_S", 0)
    player = server.join()
    run, _ = start(player)
    clock.advance(60_000)
    assert eventually(lambda: player.run(run)["times_ms"]) == [0]


@pytest.mark.parametrize(("wait", "status"), [(13 * HOUR - 30_001, "ranked"), (DAY, "unranked")])
def test_a_paused_table_is_ranked_only_until_its_day_is_revealed(server, clock, wait, status):
    player = server.join()
    run, line = start(player)
    with player.stream(run) as stream:
        stream.move(1, "pause")
        clock.advance(wait)
        stream.move(2, "resume")
        clock.advance(30_000)
        stream.burst(line, first_seq=3)
        assert stream.until("result")["status"] == status
    assert profile(player)["days_played"] == (status == "ranked")


def test_an_uncleared_table_is_unranked_and_earns_nothing(server, clock):
    player = server.join()
    run, line = start(player)
    assert player.play(run, clock, 5_000, [line[0], "resign"])["status"] == "unranked"
    assert (profile(player)["tickets"], profile(player)["streak"]) == (0, 0)


def test_a_players_own_deal_is_checked_and_never_ranked(server):
    player, deal = server.join(), GAME.deal("lantern 1")
    run = player.post("/runs", game="solitaire", mode="practice", deal=deal).json()
    assert (run["deal"], run["ranked"]) == (deal, False)
    odd = deal | {"faces": deal["faces"][1:]}
    refused = player.post("/runs", game="solitaire", mode="practice", deal=odd)
    assert refusal(refused)[1] == "unplayable_deal"
