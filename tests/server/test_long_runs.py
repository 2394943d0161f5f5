"""A long run costs the server a bounded amount, and one stored before the limits still opens."""

import tracemalloc

import httpx
import pytest
from sqlalchemy import insert, select

from benchmarks.load.costly_games import SOLITAIRE, largest_table
from mahjong_engine.solitaire.moves import shuffle_text, take_text
from mahjong_engine.solitaire.solver import STEP_BUDGET, solve
from mahjong_engine.solitaire.state import SolitaireState
from mahjong_server.infra import limits
from mahjong_server.infra.storage.schema import moves, runs
from mahjong_server.infra.turns import current_owner
from mahjong_server.infra.workers.worker import Worker
from mahjong_server.web.frames import ReplayFrames
from tests.harness.databases import execute
from tests.harness.servers import DAY
from tests.harness.waiting import eventually
from tests.harness.wire import refusal

DEAL = largest_table()
SHUFFLE = shuffle_text(DEAL["faces"])
MOST_SHUFFLES = limits.LONG_MOVES_BYTES // len(SHUFFLE)


def own_run(player, deal=DEAL):
    started = player.post("/runs", game="solitaire", mode="practice", deal=deal)
    return started.raise_for_status().json()


def stored_run(player, clock, line):
    """An open run with these moves, whatever the limits now are."""
    run, url = own_run(player), player.server.database_url
    [(key,)] = execute(url, select(runs.c.id).filter_by(public_id=run["id"]))
    same = {"instance_id": key, "actor": 0, "at": clock()}
    rows = [{"seq": seq, "move": move, **same} for seq, move in enumerate(line, 1)]
    execute(url, insert(moves).values(rows))
    return run


def resign(player, run):
    with player.stream(run) as stream:
        stream.burst(["resign"], first_seq=stream.heard[0]["seq"] + 1)
        return stream.until("result")


def test_shuffles_past_the_limit_are_rejected_and_the_run_plays_on(server):
    player = server.join()
    with player.stream(own_run(player)) as stream:
        stream.burst([SHUFFLE] * MOST_SHUFFLES)
        stream.until("ack", seq=MOST_SHUFFLES)
        assert stream.move(MOST_SHUFFLES + 1, SHUFFLE)["code"] == "illegal"
        assert stream.move(MOST_SHUFFLES + 1, "undo")["type"] == "ack"


def test_a_run_stored_past_the_limit_opens_and_is_never_replayed_in_the_server(
    server, clock, monkeypatch
):
    player, line = server.join(), [SHUFFLE] * (MOST_SHUFFLES + 20)
    run = stored_run(player, clock, line)
    path, played, play = f"/runs/{run['id']}", [], SolitaireState.play
    monkeypatch.setattr(SolitaireState, "play", lambda *it: played.append(it) or play(*it))

    assert resign(player, run)["shuffles"] == len(line)
    assert server.get(path).json()["moves"] == server.get(f"{path}/replay").json()["moves"]
    frames = ReplayFrames.model_validate_json(server.get(f"{path}/frames").content).frames
    assert [frame.move for frame in frames] == [None, *line, "resign"]
    assert frames[-1].view["faces"] == DEAL["faces"]
    [exported] = player.get("/me/export").json()["runs"]
    assert [made["move"] for made in exported["moves"]] == [*line, "resign"]
    assert played == []

    assert refusal(player.post(f"{path}/retries", move=len(line))) == (409, "too_many")
    assert player.post(f"{path}/retries", move=3).json()["moves"] == line[:2]


def test_long_runs_shorten_the_list_which_goes_on_from_where_it_stopped(server, clock, monkeypatch):
    monkeypatch.setattr(limits, "LISTED_RUNS_BYTES", 30 * len(SHUFFLE))
    player = server.join()
    first, second, third = (stored_run(player, clock, [SHUFFLE] * 20)["id"] for _ in range(3))
    assert [run["id"] for run in player.get("/me/runs").json()] == [third, second]
    assert [run["id"] for run in player.get("/me/runs", before=second).json()] == [first]


def test_retries_of_a_long_run_soon_use_up_a_players_share(start_server, clock, monkeypatch):
    monkeypatch.setattr(limits, "REQUESTS_AT_ONCE", limits.ByAsker(player=60, address=60))
    player = start_server(requests_per_second=1e-9).join()
    run = stored_run(player, clock, ["hint"] * 400)
    resign(player, run)
    answers = [player.post(f"/runs/{run['id']}/retries", move=400) for _ in range(3)]
    assert [answer.status_code for answer in answers] == [201, 201, 429]


@pytest.mark.slow
def test_long_runs_that_expire_together_all_end(server, clock):
    player = server.join()
    started = [stored_run(player, clock, [SHUFFLE] * 20) for _ in range(2)] + [own_run(player)]
    clock.advance(31 * DAY)
    eventually(lambda: all(player.run(run)["result"] for run in started), timeout=60)


@pytest.mark.slow
def test_frames_are_sent_without_being_held_whole(server, clock):
    player = server.join()
    back_and_forth = [take_text(*SOLITAIRE.start(DEAL).open_pairs[0]), "undo"]
    run = stored_run(player, clock, back_and_forth * 1_500)
    tracemalloc.start()
    try:
        with server.http.stream("GET", f"/runs/{run['id']}/frames", timeout=120) as answer:
            size = sum(map(len, answer.iter_raw()))
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert size > 20_000_000
    assert peak < size / 2


def test_a_deal_that_claims_a_difficulty_gets_the_coachs_usual_budget(monkeypatch):
    budgets = []
    monkeypatch.setattr(
        "mahjong_engine.solitaire.help.solve",
        lambda position, steps: budgets.append(steps) or solve(position, steps),
    )
    deal = {**SOLITAIRE.deal("lantern 1"), "difficulty": "Hard"}
    SOLITAIRE.clearing_line(deal)
    SOLITAIRE.lessons(deal, [(take_text(*SOLITAIRE.start(deal).open_pairs[0]), 0)])
    assert len(budgets) >= 2
    assert max(budgets) <= STEP_BUDGET


def test_the_coach_works_in_the_turn_of_whoever_asks(server, monkeypatch):
    owners = []

    async def run_here(_, function, *arguments):
        owners.append(current_owner())
        return function(*arguments)

    monkeypatch.setattr(Worker, "run", run_here)
    monkeypatch.setattr(limits, "COACHINGS_PER_HOUR", 1)  # Each has their own, at one address.
    east, west = server.join("East"), server.join("West")
    for player in east, west, server:
        run = own_run(east, SOLITAIRE.deal("lantern 1"))
        resign(east, run)
        player.get(f"/runs/{run['id']}/coaching").raise_for_status()
    assert len(set(owners)) == 3


@pytest.mark.slow
def test_an_answer_that_is_not_read_gives_up_its_turn(server, clock, monkeypatch):
    monkeypatch.setattr(limits, "UNREAD_ANSWER_S", 0.2)
    player = server.join()
    frames = f"/runs/{stored_run(player, clock, ['hint'] * 3_000)['id']}/frames"
    monkeypatch.setattr(limits, "OPEN_REQUESTS", limits.ByAsker(player=1, address=1))
    with server.http.stream("GET", frames) as unread:
        eventually(lambda: server.get("/server").status_code == 200, timeout=60)
        with pytest.raises(httpx.RemoteProtocolError):
            unread.read()
