from mahjong_engine.registry import SOLO_GAMES
from tests.harness.servers import DAY, HOUR
from tests.harness.wire import moves_to_finish, refusal

SOLITAIRE = SOLO_GAMES["solitaire"]


def play_slowly(player, run, clock, waits_and_moves):
    with player.stream(run) as stream:
        for seq, (wait_ms, move) in enumerate(waits_and_moves, 1):
            clock.advance(wait_ms)
            assert stream.move(seq, move)["type"] == "ack"
        return stream.until("result")


def coaching(viewer, run):
    return viewer.get(f"/runs/{run['id']}/coaching")


def paces(viewer, run):
    return {pace["kind"]: pace for pace in coaching(viewer, run).raise_for_status().json()["paces"]}


def retry(player, run, move):
    return player.post(f"/runs/{run['id']}/retries", move=move)


def test_a_daily_is_coached_only_for_those_who_may_see_it_and_keeps_its_line_secret(server, clock):
    east, west = server.join("East"), server.join("West")
    run = east.daily()
    assert refusal(coaching(east, run))[1] == refusal(retry(east, run, 1))[1] == "run_open"
    first, second, third, *_ = moves_to_finish(run)
    play_slowly(east, run, clock, [(0, first), (500, second), (4_500, third), (9_000, "resign")])
    leading = west.daily()
    for answer in [coaching(server, run), coaching(west, run), retry(west, run, 1)]:
        assert refusal(answer) == (403, "run_hidden")
    result = west.play(leading, clock, 60_000)

    advice, par = coaching(west, run).json(), server.today()["par"]
    assert (advice["moves"], advice["par"]) == (3, par)
    assert advice["pauses"] == [{"move": 3, "ms": 4_500}]
    own, secret, leader = advice["paces"]
    assert secret["points"] == [own["points"][0], [2_500 * (par - 1), 0]]
    assert (leader["name"], leader["points"][-1]) == ("West", [60_000, result["tiles_left"]])
    par_run = {"id": "par-2026-03-02-match"}
    for answer in [coaching(east, par_run), retry(east, par_run, 50)]:
        assert refusal(answer)[1] == "day_not_revealed"

    clock.advance(DAY)
    revealed = paces(server, run)["par"]["points"]
    assert (revealed[-1], len(revealed) > 20) == (secret["points"][-1], True)


def test_a_retry_resumes_the_position_and_the_clock_but_is_never_ranked(server, clock):
    east = server.join()
    run = east.daily()
    moves = moves_to_finish(run)
    play_slowly(east, run, clock, [(0, moves[0]), (700, moves[1]), (800, moves[2]), (0, "resign")])
    board = server.board()
    clock.advance(HOUR)
    again = retry(east, run, 3).raise_for_status().json()
    assert (again["ranked"], again["deal"]) == (False, run["deal"])
    assert (again["moves"], again["times_ms"]) == (moves[:2], [0, 700])
    assert refusal(server.get(f"/runs/{again['id']}")) == (403, "run_hidden")
    with east.stream(again) as stream:
        clock.advance(1_000)
        stream.burst(moves[2:], first_seq=3)
        result = stream.until("result")
    assert (result["status"], result["ended"], result["elapsed_ms"]) == (
        "unranked",
        "played",
        1_700,
    )
    assert server.board() == board
    assert "ended at move 4" in retry(east, run, 5).json()["detail"]
    assert retry(east, run, 0).status_code == 422
    assert retry(server, run, 1).status_code == 401


def test_solitaire_is_coached_against_its_par_time_and_a_stopped_clock_costs_nothing(server, clock):
    east = server.join()
    run = east.post("/runs", game="solitaire", mode="practice", seed="lantern 1").json()
    first, second, *rest = SOLITAIRE.demo_moves(SOLITAIRE.start(run["deal"]))
    opening = [(0, first), (2_000, "pause"), (HOUR, "resume"), (3_000, second)]
    result = play_slowly(east, run, clock, [*opening, *((0, move) for move in rest)])
    assert coaching(server, run).json()["pauses"] == [{"move": 4, "ms": 5_000}]
    assert paces(server, run)["par"]["points"][-1] == [result["par_ms"], 0]
    again = retry(east, run, 5).json()
    assert (again["moves"], again["times_ms"]) == ([first, second], [0, 5_000])


def test_a_retry_keeps_the_time_that_passed_before_the_first_move(server, clock):
    player = server.join()
    run = player.daily()
    clock.advance(15_000 + 3_000)
    player.play(run, clock, 1_000, ["a1b1", "resign"])
    assert retry(player, run, 2).json()["times_ms"] == [3_000]
