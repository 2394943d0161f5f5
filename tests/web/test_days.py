"""The site's own queries, and the crowd that fills it, on both databases."""

import asyncio
import re
from datetime import UTC

import pytest

from benchmarks.crowd import fill
from mahjong_art.formatting import clock_text
from mahjong_engine.registry import SOLO_GAMES
from mahjong_engine.timed import TimedRun
from mahjong_server.infra.startup import StartupError
from tests.harness.servers import DAY


def histogram_on(server):
    """The rows of its table, as (from, to, runs) in seconds."""
    page = server.get(f"{server.url}/").text
    rows = re.findall(r'"row">(\d+):(\d+) (?:to (\d+):(\d+)|or more)</th><td[^>]*>(\d+)', page)
    return [
        (60 * int(m) + int(s), 60 * int(to_m) + int(to_s) if to_m else None, int(runs))
        for m, s, to_m, to_s, runs in rows
    ]


def test_the_histogram_counts_each_finished_run_once_in_the_right_bucket(server, clock):
    def play(name, ms, moves=None):
        player = server.join(name)
        return player.play(player.daily(), clock, ms, moves)

    play("Quitter", 1_000, ["a1b1", "resign"])
    assert histogram_on(server) == []
    penalty = play("First", 100_000)["final_ms"] // 1000 - 100
    assert histogram_on(server) == [(penalty + 100, penalty + 101, 1)]
    play("Just inside", 104_999)
    play("Just outside", 105_000)
    play("Last", 200_000)
    assert histogram_on(server) == [
        (penalty + 100, penalty + 105, 2),
        (penalty + 105, penalty + 110, 1),
        (penalty + 200, penalty + 205, 1),
    ]


@pytest.mark.slow
def test_stepping_between_days_skips_those_when_the_server_was_off(start_server, clock):
    for _ in range(3):
        server = start_server()
        server.today()
        server.stop()
        clock.advance(3 * DAY)
    server = start_server()
    page = server.get(f"{server.url}/days/2026-03-05").text
    steps = re.findall(r'href="/days/([\d-]+)" aria-label="(\w+) day"', page)
    assert steps == [("2026-03-02", "Previous"), ("2026-03-08", "Next")]


@pytest.mark.slow
def test_a_crowd_is_made_of_real_runs_and_fills_the_histogram(database_url, clock, start_server):
    asyncio.run(fill(database_url, 120, 1, clock(), UTC))
    server = start_server()
    for entry in server.board("2026-03-01", limit=5)["entries"]:
        run = server.get(f"/runs/{entry['run_id']}").json()
        replayed = TimedRun.begin(SOLO_GAMES["match"], run["deal"])
        replayed = replayed.replay(zip(run["moves"], run["times_ms"], strict=True))
        assert (replayed.ended, replayed.score(0).points) == ("played", entry["score"])
    [leader] = server.get("/leaderboards/match/all-time", limit=1).json()["entries"]
    assert server.get("/profiles/match", name=leader["name"]).json()["points"] == leader["score"]

    finals = [entry["final_ms"] for entry in server.board(limit=200)["entries"]]
    rows = histogram_on(server)
    assert sum(runs for *_, runs in rows) == 120
    for start, end, runs in rows:
        assert runs == sum(start <= ms // 1000 < (end or ms) for ms in finals)
    assert f"the median {clock_text(finals[59], 0)}." in server.get(f"{server.url}/").text
    with pytest.raises(StartupError, match="has been used"):
        asyncio.run(fill(database_url, 1, 0, clock(), UTC))


def test_a_run_that_was_not_played_out_has_no_medal_and_leads_nothing(server, clock):
    def honours():
        page = server.get(f"{server.url}/").text
        return re.findall(r"medal place-(\d)", page), set(re.findall(r"(\w+) leads with", page))

    quitter, finisher = server.join("Quitter"), server.join("Finisher")
    quitter.play(quitter.daily(), clock, 1_000, ["a1b1", "resign"])
    assert honours() == ([], set())
    finisher.play(finisher.daily(), clock, 100_000)
    assert honours() == (["1"], {"Finisher"})
