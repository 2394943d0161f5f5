import csv
import io
from datetime import date

import pytest

from mahjong_server.results.leaderboards import export
from mahjong_server.results.leaderboards import service as boards
from mahjong_server.results.profiles.streaks import streaks_of
from tests.harness.servers import DAY
from tests.harness.wire import refusal

BOARDS = "/leaderboards/match"
GIVING_UP = ["a1b1", "resign"]


def rows(response, *fields):
    return [
        tuple(entry[f] for f in fields) for entry in response.raise_for_status().json()["entries"]
    ]


def finish(player, clock, ms=60_000, moves=None):
    return player.play(player.daily(), clock, ms, moves)["score"]


def test_weekly_and_all_time_standings_add_up_dailies_played_out(server, clock):
    steady, once = server.join("Steady"), server.join("Once")
    clock.set("2026-03-08T12:00:00Z")  # A Sunday.
    sunday, slow = finish(steady, clock), finish(once, clock, 90_000)
    clock.advance(DAY)
    monday = finish(steady, clock)
    finish(once, clock, moves=GIVING_UP)
    finish(steady, clock, 30_000)  # Unranked.
    fields = "rank", "name", "score", "played", "percentile"
    assert rows(server.get(f"{BOARDS}/weekly/today"), *fields) == [(1, "Steady", monday, 1, 100)]
    assert rows(server.get(f"{BOARDS}/weekly/2026-03-04"), "score") == [(sunday,), (slow,)]
    assert rows(server.get(f"{BOARDS}/all-time"), *fields) == [
        (1, "Steady", sunday + monday, 2, 100),
        (2, "Once", slow, 1, 0),
    ]


@pytest.mark.parametrize("few", [1, 1_000])
def test_searching_and_following_narrow_a_board_and_keep_its_ranks(server, clock, monkeypatch, few):
    monkeypatch.setattr(boards, "_FEW", few)
    players = [server.join(name) for name in ["Zoë", "50%", "Chloë", "a/b", "ZOEY"]]
    for index, player in enumerate(players):
        finish(player, clock, 60_000 + index * 1_000)
    me = players[3]
    for name in ["ZOË", "zoë", "ZOEY", "50%"]:
        assert me.request("PUT", "/me/follows", params={"name": name}).status_code == 204
    me.request("DELETE", "/me/follows", params={"name": "50%"})
    assert me.get("/me/follows").json() == ["ZOEY", "Zoë"]
    for board in [f"{BOARDS}/daily/today", f"{BOARDS}/all-time"]:
        assert rows(server.get(board, search="OË"), "rank") == [(1,), (3,), (5,)]
        assert rows(server.get(board, search="%"), "name", "percentile") == [("50%", 75)]
        first = me.get(board, following=True, limit=2)
        rest = me.get(board, following=True, limit=2, after=first.json()["next"])
        assert rows(first, "rank") + rows(rest, "rank") == [(1,), (4,), (5,)]
        assert rest.json()["next"] is None
        assert refusal(server.get(board, following=True)) == (401, "unauthorized")


def test_csv_holds_the_whole_board_and_no_formula(server, clock, monkeypatch):
    monkeypatch.setattr(export, "_ROWS_PER_READ", 2)
    names = ["=1+1", "@SUM(A1)", "＝1", 'a,"b";=2', "李雷"]
    for name in names:
        finish(server.join(name), clock, 1_000, GIVING_UP)
    response = server.get(f"{BOARDS}/daily/today", format="csv")
    table = list(csv.DictReader(io.StringIO(response.content.decode("utf-8-sig"))))
    assert [row["name"] for row in table] == ["'=1+1", "'@SUM(A1)", "'＝1", *names[3:]]
    assert [row["rank"] for row in table] == list("12345")
    assert "attachment" in response.headers["content-disposition"]
    assert "name" in server.get(f"{BOARDS}/ratings", format="csv").text


def test_a_profile_has_history_bests_and_a_streak_that_midnight_does_not_break(server, clock):
    player, fan = server.join("a/../b"), server.join("Fan")
    scores = [finish(player, clock)]
    clock.set("2026-03-03T23:59:00Z")
    scores.append(finish(player, clock, 120_000))
    fan.request("PUT", "/me/follows", params={"name": player.name})
    finish(player, clock, moves=GIVING_UP)
    profile = fan.get("/profiles/match", name="A/../B").json()
    assert (profile["streak"], profile["best_streak"], profile["days_played"]) == (2, 2, 3)
    assert [(day["number"], day["rank"]) for day in profile["history"]] == [(3, 1), (2, 1), (1, 1)]
    assert [day["score"] for day in profile["bests"]] == sorted(scores, reverse=True)
    assert (profile["points"], profile["followed"]) == (sum(scores), True)
    clock.advance(DAY)
    later = server.get("/profiles/match", name=player.name, before="2026-03-03").json()
    assert (later["streak"], later["best_streak"], len(later["history"])) == (0, 2, 1)
    assert refusal(server.get("/profiles/match", name="a\0")) == (404, "no_such_player")


def test_a_gap_ends_a_streak():
    days = [date(2026, 3, day) for day in (1, 2, 3, 5, 6)]
    assert streaks_of(days, today=date(2026, 3, 7)) == (2, 3)
    assert streaks_of([], today=date(2026, 3, 7)) == (0, 0)


def test_ghosts_are_the_leader_friends_and_ones_own_best_as_paces(server, clock):
    leader, friend, stranger, me = (server.join(name) for name in ["L", "F", "S", "Me"])
    for index, player in enumerate([leader, stranger, friend]):
        result = player.play(player.daily(), clock, 60_000 + index)
    me.request("PUT", "/me/follows", params={"name": "F"})
    me.play(me.practice(), clock, 70_000)
    run = me.daily()
    ghosts = me.get(f"/runs/{run['id']}/ghosts").json()
    assert [(g["kind"], g["name"], g["same_deal"]) for g in ghosts] == [
        ("leader", "L", True),
        ("best", "Me", False),
        ("friend", "F", True),
    ]
    assert ghosts[-1]["pace"][-1] == [60_002, result["tiles_left"]]
    assert refusal(leader.get(f"/runs/{run['id']}/ghosts")) == (403, "run_hidden")
