import pytest

from mahjong_client.api import Client
from mahjong_engine.registry import SOLO_GAMES
from tests.harness.rooms import begin_race, gather, room_when
from tests.harness.wire import moves_to_finish, refusal


@pytest.fixture
def server(start_server):
    return start_server(review_rate=0)


def whole_game(run):
    game = SOLO_GAMES[run["game"]]
    return list(game.demo_moves(game.start(run["deal"])))


def scorecard(player, run):
    return player.get(f"/runs/{run['id']}/scorecard").raise_for_status().json()


def remarks(player, run):
    return [(each["text"], each["is_good"]) for each in scorecard(player, run)["remarks"]]


def practise(player, clock, ms):
    run = player.practice()
    player.play(run, clock, ms)
    return run


def sprint(player, clock, final_ms):
    """A try that ends in this time, whatever its deck leaves. `None` abandons it."""
    run = player.post("/runs", game="sprint", mode="try").json()
    if final_ms is None:
        player.play(run, clock, 2_000, [whole_game(run)[0], "resign"])
        return run
    game = SOLO_GAMES["sprint"]
    state = game.start(run["deal"])
    for move in whole_game(run):
        state = game.play(state, 0, move)
    player.play(run, clock, final_ms - 5_000 * game.remaining(state), whole_game(run))
    return run


def progress(player, game="match", **query):
    return player.get(f"/me/progress/{game}", **query).raise_for_status().json()


def test_a_result_is_set_against_the_best_before_it_and_stays_so(server, clock):
    player, other = server.join("East"), server.join("West")
    practise(other, clock, 10_000)
    runs = [practise(player, clock, ms) for ms in (64_200, 60_000, 61_500, 60_000, 30_000)]
    assert [remarks(player, run)[0] for run in runs] == [
        ("Your first finish, and a best to beat", True),
        ("New best, by 4.2 s", True),
        ("1.5 s off your best", False),
        ("Level with your best", False),
        ("New best, by 30.0 s", True),
    ]
    assert remarks(other, runs[1]) == [(f"{len(moves_to_finish(runs[1]))} swaps", False)]


def test_a_retry_and_an_untouched_board_are_no_part_of_progress(server, clock):
    player = server.join()
    first = practise(player, clock, 60_000)
    retry = player.post(f"/runs/{first['id']}/retries", move=1).json()
    player.play(retry, clock, 20_000)
    with player.stream(player.practice()) as stream:
        stream.burst(["resign"])
        stream.until("result")
    assert remarks(player, retry)[0][0].startswith("You beat your ")
    assert not any("best" in text for text, _ in remarks(player, retry))
    shown = progress(player)
    assert [run["run_id"] for run in shown["runs"]] == [shown["best_run_id"]] == [first["id"]]


def test_a_daily_is_set_against_par_and_its_share_text_spoils_nothing(server, clock):
    player = server.join()
    run = player.daily()
    left = player.play(run, clock, 60_000)["tiles_left"]
    swaps, par = len(moves_to_finish(run)), server.today()["par"]
    said = f"{swaps} swaps, {par - swaps} under par, but {left} tiles left"
    assert remarks(player, run)[-1] == (said, False)
    title, picture, figures, *rest = scorecard(player, run)["share"].splitlines()
    assert (title, len(picture), figures[:12]) == ("Mahjong Match #1", 10, "Time 1:00.00")
    assert set(picture) <= set("🟩🟨🟥⬜")
    assert rest == [said, "Rank 1 of 1 · 1-day streak", f"{server.url}/beat/{run['id']}"]


@pytest.mark.slow
def test_a_deck_that_is_no_dailys_is_set_against_the_solvers_par_on_request(server, clock):
    player, game = server.join(), SOLO_GAMES["sprint"]
    run = player.post("/runs", game="sprint", mode="practice", seed="known").json()
    line = game.clearing_line(run["deal"])
    player.play(run, clock, 30_000, line)
    said = f"{len(line)} swaps, level with par"
    unsaved = {"game": "sprint", "seed": "known", "moves": line, "elapsed_ms": 30_000}
    with Client(server.url, player.token) as client:
        first, solved = (client.scorecard(run["id"], solve_par=wait) for wait in (False, True))
    assert (first.can_solve_par, first.remarks[-1].text) == (True, f"{len(line)} swaps")
    assert (solved.can_solve_par, solved.remarks[-1].text) == (False, said)
    assert solved.share.splitlines()[2:4] == ["Time 0:30.00", said]
    assert server.post("/scorecards", **unsaved).json()["can_solve_par"]
    assert server.post("/scorecards?solve_par=true", **unsaved).json()["remarks"][0]["text"] == said


def test_a_daily_and_an_abandoned_try_leave_nothing_to_solve(server, clock):
    player = server.join()
    player.play(daily := player.daily(), clock, 60_000)
    for run in daily, sprint(player, clock, None):
        assert not scorecard(player, run)["can_solve_par"]


@pytest.mark.slow
def test_only_a_races_winner_is_told_so_and_only_once_it_is_over(server, clock):
    path, (winner, quitter) = gather(server, "East", "West")
    won, lost = begin_race(path, [winner, quitter], clock)
    winner.play(won, clock, 60_000)
    assert scorecard(winner, won)["heading"] == "Finished"
    quitter.play(lost, clock, 0, [moves_to_finish(lost)[0], "resign"])
    clock.advance(5_000)
    room_when(server, path, "lobby")
    cards = scorecard(winner, won), scorecard(quitter, lost), scorecard(quitter, won)
    assert [(card["heading"], card["standing"]) for card in cards] == [
        ("You won", "1st of 2"),
        ("Resigned", "2nd of 2"),
        ("Finished", "1st of 2"),
    ]
    assert [bool(card["share"]) for card in cards] == [True, False, False]


@pytest.mark.both_databases
def test_progress_charts_tries_as_the_records_count_them(server, clock):
    player = server.join()
    times = [200_000, 190_000, None, 210_000, 195_000, None, 185_000, 182_000]
    runs = [sprint(player, clock, ms) for ms in times]
    seeded = player.post("/runs", game="sprint", mode="practice", seed="known").json()
    player.play(seeded, clock, 1_000, whole_game(seeded))
    with Client(server.url, player.token) as client:
        shown = client.progress(game="sprint")
        assert [run.time_ms for run in shown.runs] == times
        averages = [None] * 4 + [201_667, None, None, 196_667]
        assert [run.average_ms for run in shown.runs] == averages
        assert shown.runs[2].moves_per_second == 0.5
        assert (shown.best_run_id, shown.best_average_ms) == (runs[-1]["id"], 196_667)

        newer = client.progress(game="sprint", limit=3)
        older = client.progress(game="sprint", limit=5, before=newer.older)
        assert (older.runs + newer.runs, older.older) == (shown.runs, None)
        assert (client.progress(), client.progress(game="match").runs) == (shown, [])
        practise(player, clock, 60_000)
        assert client.progress().game == "match"
    assert remarks(player, runs[-1])[:2] == [
        ("New best, by 3.0 s", True),
        ("Average of five 3:16.66, a new best by 5.0 s", True),
    ]
    assert remarks(player, runs[2]) == [("No time: it counts as the slowest of five", False)]
    assert scorecard(player, runs[-1])["standing"] == "Rank 1 of 1 today"
    assert scorecard(player, runs[0])["standing"] == "Your best today is rank 1 of 1"
    assert "Rank" not in scorecard(player, runs[0])["share"]


def test_a_held_run_is_neither_a_best_nor_a_time(start_server, clock):
    player = start_server().join()
    held = player.daily()
    assert player.play(held, clock, 1_000)["status"] == "held"
    honest = practise(player, clock, 90_000)
    shown = progress(player)
    assert (shown["runs"][0]["time_ms"], shown["best_run_id"]) == (None, honest["id"])
    assert remarks(player, honest)[0][0] == "Your first finish, and a best to beat"


def test_solitaire_goes_by_points_and_then_by_time(server, clock):
    player, said = server.join(), []
    for ms in (3_000_000, 60_000, 50_000):
        run = player.post("/runs", game="solitaire", mode="daily").json()
        line = SOLO_GAMES["solitaire"].clearing_line(run["deal"])
        player.play(run, clock, ms, line)
        said.append([text for text, _ in remarks(player, run)])
    assert [best for best, _ in said[1:]] == ["New best, by 250 points", "New best, by 10.0 s"]
    assert said[0][1] == f"{len(line)} matches, level with par"


def test_progress_needs_a_name_a_solo_game_and_a_sane_page(server):
    player = server.join()
    assert refusal(server.get("/me/progress/match")) == (401, "unauthorized")
    assert refusal(player.get("/me/progress/chess")) == (404, "no_such_game")
    for query in ({"limit": 0}, {"limit": 201}, {"before": "x"}, {"before": 2**63}):
        assert refusal(player.get("/me/progress/match", **query))[1] == "invalid_request"
