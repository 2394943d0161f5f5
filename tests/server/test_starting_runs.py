from concurrent.futures import ThreadPoolExecutor

from tests.harness.servers import DAY, HOUR
from tests.harness.wire import refusal
from tests.reference_games import REFERENCE_GAMES

DAILY = {"game": "match", "mode": "daily"}


def test_the_first_daily_is_ranked_and_is_handed_back_while_open(server, clock):
    player = server.join()
    first, again = player.post("/runs", **DAILY), player.post("/runs", **DAILY)
    assert (first.status_code, again.status_code) == (201, 200)
    assert first.json() == again.json()
    assert first.json()["ranked"]
    player.play(first.json(), clock, 60_000)
    later = player.daily()
    assert not later["ranked"]
    assert later["deal"] == first.json()["deal"]
    assert player.play(later, clock, 30_000)["status"] == "unranked"
    assert [entry["run_id"] for entry in server.board()["entries"]] == [first.json()["id"]]


def test_many_requests_at_once_make_one_ranked_run(server):
    player = server.join()
    with ThreadPoolExecutor(8) as pool:
        responses = list(pool.map(lambda _: player.post("/runs", **DAILY), range(8)))
    assert sorted(response.status_code for response in responses) == [200] * 7 + [201]
    assert len({response.json()["id"] for response in responses}) == 1


def test_practice_deals_the_seed_or_draws_one(server):
    player = server.join()
    run = player.practice("牌 1")
    assert run["deal"]["deck"] == REFERENCE_GAMES["牌 1"]["deck"].split()
    assert (run["ranked"], run["day"], run["result"]) == (False, None, None)
    drawn = player.practice(seed=None)
    assert drawn["deal"] == player.practice(drawn["seed"])["deal"] != run["deal"]


def test_a_run_that_cannot_be_is_refused(server):
    player = server.join()
    practice = {"game": "match", "mode": "practice"}
    for body, answer in [
        ({**practice, "seed": "s18664"}, (422, "unplayable_seed")),
        ({**practice, "seed": "a\0"}, (422, "invalid_request")),
        ({**practice, "seed": "x" * 129}, (422, "invalid_request")),
        ({**practice, "day": "today"}, (422, "invalid_request")),
        ({**DAILY, "seed": "mine"}, (422, "invalid_request")),
        ({**DAILY, "day": "2026-03-03"}, (404, "no_such_day")),
        ({**DAILY, "game": "chess"}, (404, "no_such_game")),
        ({**DAILY, "mode": "blitz"}, (422, "invalid_request")),
    ]:
        assert refusal(player.post("/runs", **body)) == answer
    assert player.get("/me/runs").json() == []


def test_a_revealed_day_can_be_practised_but_not_ranked(server, clock):
    player = server.join()
    clock.advance(DAY)
    run = player.daily(day="2026-03-02")
    assert (run["ranked"], run["day"]) == (False, "2026-03-02")


def test_a_run_across_midnight_counts_for_the_day_on_which_it_began(server, clock):
    player = server.join()
    clock.set("2026-03-02T23:59:00Z")
    run = player.daily()
    clock.set("2026-03-03T00:00:30Z")
    assert player.get("/me/runs", open=True).json() == [run]
    assert player.daily(day="2026-03-02") == run
    assert player.play(run, clock, 30_000)["rank"] == 1
    assert (server.standing("2026-03-02"), server.standing("today")) == (["East"], [])
    assert player.daily()["ranked"], "the new day's attempt is still there"


def test_open_runs_are_found_without_starting_one(server, clock):
    player, other = server.join("East"), server.join("West")
    assert player.get("/me/runs", open=True).json() == []
    finished, waiting, ranked = player.practice(), player.practice(), player.daily()
    other.practice()
    player.play(finished, clock, 1_000, ["a1b1", "resign"])
    assert player.get("/me/runs", open=True).json() == [ranked, waiting]
    assert player.get("/me/runs", ranked=True).json() == [ranked]
    assert [run["id"] for run in player.get("/me/runs", open=False).json()] == [finished["id"]]


def test_a_closed_day_takes_no_new_players_until_it_is_revealed(server, clock):
    player = server.join()
    clock.set("2026-03-03T00:00:00Z")
    assert refusal(player.post("/runs", **DAILY, day="2026-03-02")) == (403, "day_not_revealed")
    clock.advance(HOUR)
    assert not player.daily(day="2026-03-02")["ranked"]
