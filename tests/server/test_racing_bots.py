import pytest

from mahjong_engine.match import MatchState
from mahjong_server.play.rooms.service import COUNTDOWN_MS
from tests.harness.direct_rooms import problem_from
from tests.harness.rooms import gather, room_when
from tests.harness.servers import DAY, HOUR
from tests.harness.waiting import eventually
from tests.harness.wire import Player, refusal


@pytest.mark.slow
def test_a_bot_races_at_a_persons_pace_and_touches_no_rating(server, clock):
    path, [host] = gather(server, "East")
    bot = host.post(f"{path}/bots", level="novice").json()["members"][1]
    assert (bot["bot"], bot["level"], bot["ready"]) == (True, "novice", True)
    host.post(f"{path}/ready")
    clock.advance(COUNTDOWN_MS)
    racers = room_when(server, path, "playing")["round"]["players"]
    run_ids = {racer["bot"]: racer["run_id"] for racer in racers}
    clock.advance(30_000)
    early = eventually(lambda: (run := host.run({"id": run_ids[True]}))["moves"] and run)
    assert early["bot"]
    assert early["result"] is None
    assert early["times_ms"][-1] <= 30_000

    host.play({"id": run_ids[False]}, clock, 0, ["a1b1", "resign"])
    clock.advance(60_000)  # A novice can stare at the board for a long time.
    placed = room_when(server, path, "lobby")["round"]["players"]
    assert [(racer["bot"], racer["rating"]) for racer in placed] == [(True, None), (False, None)]
    assert server.get("/leaderboards/match/ratings").json()["total"] == 0
    whole = host.run({"id": run_ids[True]})
    state = MatchState.from_deck(whole["deal"]["deck"])
    for move in whole["moves"]:
        state = state.play(move)
    assert state.is_over
    assert len(whole["moves"]) < 8 * whole["result"]["elapsed_ms"] / 1000


def test_only_the_host_seats_and_removes_bots(open_room):
    room = open_room("East", "South")
    assert problem_from(room.add_bot, "South", "expert") == (403, "not_host")
    room.add_bot("East", "expert")
    bot = room.view.members[2]
    assert (bot.bot, bot.level, bot.ready) == (True, "expert", True)
    for name in "South", bot.name:
        room.remove_bot("East", name)
    assert [member.name for member in room.view.members] == ["East", "South"]


def test_a_bot_account_cannot_enter_a_daily_board(server, clock):
    bot = Player(server, server.post("/players", name="Script", bot=True).json())
    assert refusal(bot.post("/runs", game="match", mode="daily"))[1] == "bots_unranked"
    clock.advance(DAY + HOUR)
    run = bot.daily(day="2026-03-02")
    assert (run["bot"], run["ranked"]) == (True, False)
