"""Tables over their sockets: whole hands, restarts and several processes.

`test_table_rules.py` has the rules.
"""

import json
from contextlib import suppress

import pytest
from websockets.exceptions import ConnectionClosed

from benchmarks.faults.services import MissingProgram, Redis
from mahjong_protocol.hand_checks import verify_hand
from mahjong_server.infra import limits
from mahjong_server.play.tables.contest import LONGEST_GAME_MS
from mahjong_server.play.tables.schedule import BETWEEN_HANDS_MS
from tests.harness.rooms import room_when
from tests.harness.tables import (
    QUICK_SEEDS,
    THREE_GOLDS,
    Chair,
    best_move,
    deal_from,
    hurry,
    lay_table,
    look_often,
    play_on,
)
from tests.harness.waiting import eventually, missing
from tests.harness.wire import Socket, refusal

FOUR = "Ann", "Bo", "Cy", "Di"
on_sqlite = pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)


@pytest.fixture(autouse=True)
def _attentive(monkeypatch):
    look_often(monkeypatch)
    deal_from(monkeypatch)


def seat_all(server, game, *names, **options):
    path, players = lay_table(server, game, *names, **options)
    return path, players, [Chair(server, path, player) for player in players]


def is_back_with_the_dealer(view):
    return view["prompt"] > 1 and (view["turn"], view["phase"]) == (0, "turn")


@pytest.mark.parametrize(
    ("game", "database_url"),
    [("fujian", "sqlite"), ("hong-kong", "postgres")],
    indirect=["database_url"],
)
@pytest.mark.slow
def test_a_hand_goes_on_through_a_restart_and_two_processes_and_is_kept(
    game, start_server, monkeypatch
):
    hurry(monkeypatch)
    deal_from(monkeypatch, QUICK_SEEDS[game])
    first = start_server()
    path, (ann, bo), chairs = seat_all(first, game, "Ann", "Bo", length="1-hand")
    before = play_on(chairs, until=is_back_with_the_dealer)
    assert refusal(first.get(f"/hands/{before['hand']}/replay")) == (409, "hand_open")
    first.stop()

    one, other = start_server(), start_server()
    chairs = [Chair(one, path, ann), Chair(other, path, bo)]
    assert chairs[0].table == before
    result = play_on(chairs)["view"]["result"]
    assert chairs[1].when(lambda table: table["is_over"])["view"]["result"] == result

    replay = verify_hand(json.loads(one.get(f"/hands/{before['hand']}/replay").content))
    assert replay.result.payments == result["payments"] != [0, 0, 0, 0]
    assert [(p.name, p.bot) for p in replay.players[1:3]] == [("Bo", False), ("Expert Bot 1", True)]
    assert all(seat["hand"] for _, view in replay.views() for seat in view["seats"])
    standings = other.get(f"/tables/{game}/standings").json()["entries"]
    assert {entry["name"]: entry["score"] for entry in standings} == {
        "Ann": result["payments"][0],
        "Bo": result["payments"][1],
    }
    winner = room_when(one, path, "lobby")["round"]["players"][0]
    assert (winner["name"], winner["place"]) == (replay.players[result["winner"]].name, 1)


@pytest.mark.parametrize("database_url", ["postgres"], indirect=True)
def test_three_answers_at_once_through_two_processes_all_land(start_server):
    one, other = start_server(), start_server()
    path, players = lay_table(one, "fujian", *FOUR)
    dealer, *rest = [Chair((one, other)[n % 2], path, p) for n, p in enumerate(players)]
    dealer.play(best_move(dealer.view))
    for chair in rest:
        chair.at_prompt(2)
    for chair in rest:
        chair.send({"type": "move", "hand": chair.table["hand"], "prompt": 2, "move": "pass"})
    assert [chair.answer() for chair in rest] == ["ack"] * 3
    assert dealer.at_prompt(3)["view"]["turn"] == 1


@on_sqlite
def test_every_request_is_answered_but_a_flood_or_a_huge_frame_closes_the_socket(
    server, monkeypatch
):
    monkeypatch.setattr(limits, "FRAMES_AT_ONCE", 1_000)
    _, _, (ann, bo) = seat_all(server, "fujian", "Ann", "Bo")
    start, move = ann.table, ann.view["you"]["moves"][-1]
    assert ann.play(move, prompt="1") == ann.ask("dance") == "malformed"
    ann.send("[" * 5_000)
    assert ann.answer() == "malformed"
    assert ann.play("pass") == bo.play(move) == "illegal"
    assert ann.table == start
    assert ann.play(move) == ann.play(move, prompt=1) == "ack"
    assert len(ann.view["seats"][0]["discards"]) == 1

    bo.send("x" * 20_000)
    with suppress(ConnectionClosed):
        for _ in range(2 * limits.FRAMES_AT_ONCE // limits.FRAMES_PER_IDLE_REQUEST):
            ann.send("{}")
    assert (ann.close_code(), bo.close_code()) == (4429, 1009)


@on_sqlite
def test_the_next_hand_waits_for_readers_and_takes_no_message_from_the_last(
    server, clock, monkeypatch
):
    deal_from(monkeypatch, THREE_GOLDS, THREE_GOLDS)
    _, _, (ann, bo, *others) = seat_all(server, "fujian", *FOUR)
    first, scores = ann.table["hand"], [seat["score"] for seat in ann.view["seats"]]
    assert ann.view["result"]["payments"] == scores
    for chair in ann, *others:
        assert chair.ask("ready") == "ack"
    waiting = bo.when(lambda table: sum(sitter["ready"] for sitter in table["sitters"]) == 3)
    assert waiting["hand"] == first
    bo.ask("ready")
    second = ann.when(lambda table: table["hand"] != first)
    assert second["next_hand_at"] == "2026-03-02T12:00:45Z"

    clock.advance(BETWEEN_HANDS_MS)
    view = ann.when(lambda table: table["view"]["hand_number"] == 3)["view"]
    assert [seat["score"] for seat in view["seats"]] == [
        seat["score"] for seat in second["view"]["seats"]
    ]
    dealer = [ann, bo, *others][view["dealer"]]
    dealer.when(lambda table: table["view"]["hand_number"] == 3)
    move = best_move(dealer.view)
    assert dealer.play(move, hand=second["hand"]) == "wrong_hand"
    assert dealer.play(move) == "ack"


@on_sqlite
def test_a_rematch_comes_to_the_same_socket_and_never_over_the_last_score(server, monkeypatch):
    hurry(monkeypatch)
    deal_from(monkeypatch, QUICK_SEEDS["fujian"])
    path, (ann,), (chair,) = seat_all(server, "fujian", "Ann", length="1-hand")
    ann.post(f"{path}/ready")
    play_on([chair])
    assert chair.when(lambda table: table["is_over"])["round"] == 1
    assert server.get(path).json()["phase"] == "lobby"
    ann.post(f"{path}/ready")
    assert not chair.when(lambda table: table["round"] == 2)["is_over"]


@on_sqlite
@pytest.mark.slow
def test_redis_carries_moves_and_the_next_deal_between_processes(
    start_server, running, tmp_path, monkeypatch
):
    try:
        redis = running(Redis(tmp_path))
    except MissingProgram as absent:
        missing(str(absent))
    monkeypatch.setattr("mahjong_server.play.tables.feed.TableFeed.poll_s", 3_600)
    deal_from(monkeypatch, THREE_GOLDS)
    here, there = start_server(redis_url=redis.url), start_server(redis_url=redis.url)
    path, _, chairs = seat_all(here, "fujian", *FOUR)
    watcher = Chair(there, path)
    for chair in chairs:
        chair.ask("ready")
    dealer = chairs[watcher.when(lambda table: not table["view"]["result"])["view"]["dealer"]]
    dealer.when(lambda table: not table["view"]["result"])
    dealer.play(best_move(dealer.view))
    assert watcher.at_prompt(2)["view"]["offer"] == dealer.view["offer"]


@on_sqlite
def test_the_newer_socket_wins_in_whatever_process(start_server):
    one, other = start_server(), start_server()
    path, (ann,), (oldest,) = seat_all(one, "fujian", "Ann")
    older = Chair(one, path, ann)
    newest = Chair(other, path, ann)
    assert oldest.close_code() == older.close_code() == 4409
    assert newest.play(best_move(newest.view)) == "ack"


@on_sqlite
def test_a_socket_is_refused_a_race_an_unknown_room_and_a_bad_token(server):
    ann = server.join()
    race = ann.post("/rooms", game="match").json()["code"]
    for code, token, close in (race, None, 4404), ("BBBBBB", None, 4404), (race, "no", 4401):
        socket = Socket(f"ws://127.0.0.1:{server.port}/api/v1/rooms/{code}/table")
        socket.send({"type": "hello", "token": token})
        assert socket.close_code() == close


@on_sqlite
@pytest.mark.slow
def test_a_timer_outlives_a_restart_and_waits_for_people_to_return(start_server, clock):
    server = start_server()
    path, (ann, *_), (chair, *_) = seat_all(server, "hong-kong", *FOUR, turn_seconds=10)
    drawn = chair.view["you"]["drawn"]
    assert chair.table["expires_at"] == "2026-03-02T12:00:10Z"
    server.stop()
    clock.advance(3_600_000)
    server = start_server()
    chair = Chair(server, path, ann)
    assert chair.ask("take_back") == "ack"
    assert chair.view["prompt"] == 1
    clock.advance(23_000)
    table = chair.at_prompt(2)
    assert table["view"]["offer"] == {"seat": 0, "tile": drawn}
    assert table["expires_at"] == "2026-03-02T13:00:33Z"


@on_sqlite
def test_the_host_hands_an_absent_seat_to_a_bot_until_its_player_returns(
    server, clock, monkeypatch
):
    hurry(monkeypatch)
    path, (_, bo, _), (host, gone, guest) = seat_all(server, "fujian", "Ann", "Bo", "Cy")
    assert host.ask("hand_over", seat=1) == "cannot_hand_over"
    with gone:
        pass
    server.get(path)  # By its answer, the hang-up has arrived.
    clock.advance(13_000)
    assert guest.ask("hand_over", seat=1) == "cannot_hand_over"
    assert host.ask("hand_over", seat=1) == "ack"
    assert guest.ask("hand_over", seat=0) == "cannot_hand_over", "a socket keeps the host present"
    sitter = host.table["sitters"][1]
    assert (sitter["name"], sitter["away"], sitter["stand_in"]) == ("Bo", True, True)
    play_on([host, guest], until=is_back_with_the_dealer)

    clock.advance(300_000)
    back = Chair(server, path, bo)
    sitter = back.table["sitters"][1]
    assert (back.table["seat"], sitter["stand_in"], sitter["away"]) == (1, False, False)
    assert host.when(lambda table: not table["sitters"][1]["stand_in"])


def test_whoever_leaves_is_replaced_and_bots_finish_only_that_hand(server, monkeypatch):
    deal_from(monkeypatch, QUICK_SEEDS["fujian"])
    path, (ann, bo), (anns, bos) = seat_all(server, "fujian", "Ann", "Bo")
    bo.post(f"{path}/leave").raise_for_status()
    anns.when(lambda table: table["sitters"][1]["stand_in"])
    assert "you" not in bos.when(lambda table: table["seat"] is None)["view"]
    ann.post(f"{path}/leave").raise_for_status()
    assert bos.when(lambda table: table["is_over"])["is_abandoned"]
    assert (bos.view["hand_number"], bos.table["sitters"][1]["has_left"]) == (1, True)
    standings = server.get("/tables/fujian/standings").json()["entries"]
    paid = dict(zip(["Ann", "Bo"], bos.view["result"]["payments"], strict=False))
    assert {entry["name"]: entry["score"] for entry in standings} == paid
    assert min(paid.values()) < 0


@on_sqlite
@pytest.mark.slow
def test_seats_are_kept_overnight_and_a_deserted_table_ends_by_itself(server, clock):
    path, (ann,) = lay_table(server, "fujian", "Ann")
    with Chair(server, path, ann) as chair:
        before = chair.table
    idle = f"/rooms/{server.join('Bo').post('/rooms', game='fujian').json()['code']}"
    clock.advance(LONGEST_GAME_MS - 1)
    eventually(lambda: not server.get(idle).json()["members"])
    with Chair(server, path, ann) as chair:
        assert chair.table == before
    clock.advance(1)
    assert {p["place"] for p in room_when(server, path, "lobby")["round"]["players"]} == {None}
    assert server.get("/tables/fujian/profile", name="Ann").json()["played"] == 1
