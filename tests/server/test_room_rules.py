"""The rules of rooms and races, tested on the services."""

import asyncio
from unittest.mock import AsyncMock

import pytest
from sqlalchemy import select

from mahjong_engine.game import Certified
from mahjong_engine.match import MatchState
from mahjong_engine.match.careless import careless_moves
from mahjong_engine.match.game import Match
from mahjong_server.infra.clock import to_ms
from mahjong_server.infra.outages import RECONNECT_MS
from mahjong_server.infra.storage.schema import ratings
from mahjong_server.play.races.contest import RaceContest
from mahjong_server.play.rooms import service
from mahjong_server.play.rooms.contest import Interruption
from mahjong_server.play.rooms.service import COUNTDOWN_MS
from tests.harness.databases import execute
from tests.harness.direct_rooms import HUMAN_MS, problem_from
from tests.reference_games import REFERENCE_GAMES


def names(people):
    return [person.name for person in people]


def test_a_full_room_takes_no_more(open_room, monkeypatch):
    monkeypatch.setattr(RaceContest, "most_players", 2)
    room = open_room("A", "B")
    assert problem_from(room.join, "C") == (409, "room_full")
    assert problem_from(room.ready, "C") == (403, "not_in_room")


def test_the_hosts_role_passes_on_when_they_leave_or_stay_away(open_room):
    room = open_room("A", "B", "C")
    room.leave("A")
    assert room.view.host == "B"
    room.pass_time(50_000)
    room.ready("C")
    assert [member.away for member in room.view.members] == [True, False]
    room.pass_time(20_000)
    assert (room.view.host, names(room.view.members)) == ("C", ["C"])


@pytest.mark.both_databases
def test_the_hosts_role_goes_to_someone_who_is_there_or_else_was_there_last(open_room):
    room = open_room("Host", "Away", "Lately", "Here")
    room.pass_time(5_000)
    room.ready("Lately")
    room.pass_time(13_000)
    room.ready("Here")
    room.leave("Host")
    assert room.view.host == "Here"
    room.leave("Here")
    assert room.view.host == "Lately"


def test_a_room_closes_once_it_has_stood_empty(open_room):
    room = open_room("A")
    room.leave("A")
    room.pass_time(service._EMPTY_ROOM_MS)
    assert room.view.members == []
    room.pass_time(1)
    assert problem_from(room.join, "A") == (404, "no_such_room")


def test_only_the_host_can_start_without_everyone(open_room):
    room = open_room("A", "B", "C")
    room.ready("A")
    assert problem_from(room.start, "A") == (409, "cannot_start")
    room.ready("B")
    assert room.view.phase == "lobby"
    assert problem_from(room.start, "C") == (403, "not_host")
    room.start("A")
    assert names(room.view.round.players) == ["A", "B"]


def test_a_member_who_is_away_is_not_ready(open_room):
    room = open_room("Here", "Away")
    room.ready("Away")
    room.pass_time(13_000)
    room.ready("Here")
    assert room.view.phase == "lobby"
    assert [member.ready for member in room.view.members] == [True, False]


def test_leaving_a_countdown_withdraws_a_player_or_calls_it_off(open_room):
    room = open_room("A", "B", "C")
    room.ready("A", "B", "C")
    room.leave("A")
    assert names(room.view.round.players) == ["B", "C"]
    room.leave("B")
    assert room.view.round is None


def test_a_countdown_missed_in_a_restart_is_counted_again(open_room, clock):
    room = open_room("A", "B")
    room.ready("A", "B")
    room.restart(after_ms=300_000)
    room.pass_time(0)
    assert to_ms(room.view.round.starts_at) == clock() + COUNTDOWN_MS
    room.count_down()
    assert names(room.view.members) == ["A", "B"]


def test_absence_is_counted_only_while_the_server_can_hear(open_room):
    room = open_room("A", "B")
    room.begin_race()
    room.pass_time(26_000)
    room.restart(after_ms=65_000)
    room.pass_time(RECONNECT_MS + 30_000)
    assert (names(room.view.members), room.racer("A").result) == (["A", "B"], None)
    room.pass_time(1)
    assert room.view.members == []
    room.pass_time(30_000)
    assert (room.view.phase, room.view.round.note) == ("lobby", Interruption.UNRATED.explanation)


def test_standings_follow_the_rules_and_the_tally_runs_over_a_rematch(open_room):
    room = open_room("A", "B", "C")
    for finishing_order in "CBA", "BCA":
        room.begin_race()
        room.play("A", ["a1b1", "resign"])
        for name in finishing_order[:2]:
            room.pass_time(HUMAN_MS)
            room.play(name)
        room.pass_time(0)
        placed = [(racer.place, racer.name) for racer in room.view.round.players]
        assert (room.view.phase, placed) == ("lobby", list(enumerate(finishing_order, 1)))
    assert [(m.wins, m.points) for m in room.view.members] == [(0, 0), (1, 3), (1, 3)]
    assert not room.racer("B").ranked


def test_a_straggler_is_stopped_only_once_they_cannot_win(open_room, clock):
    room = open_room("Quick", "Slow")
    room.begin_race()
    go = clock()
    room.pass_time(HUMAN_MS)
    result = room.play("Quick")
    room.pass_time(0)
    limit = to_ms(room.view.round.last_call)
    assert limit == max(go + result.final_ms, go + HUMAN_MS + 60_000)
    clock.now = limit + 5_000
    room.pass_time(0)
    stopped = room.racer("Slow").result
    assert (stopped.ended, stopped.elapsed_ms) == ("expired", limit - go)
    assert (room.view.phase, names(room.view.round.players)) == ("lobby", ["Quick", "Slow"])


def test_a_better_finish_brings_the_limit_forward(open_room, monkeypatch):
    deal = Certified("game-21", Match().deal("game-21"), [])
    monkeypatch.setattr("mahjong_server.play.games.draw_certified", AsyncMock(return_value=deal))
    room = open_room("Early", "Better", "Idle")
    room.begin_race()
    room.pass_time(HUMAN_MS)
    room.play("Early", REFERENCE_GAMES["game-21"]["moves"])
    room.pass_time(1_000)
    first = room.view.round.last_call
    rest = careless_moves(MatchState.from_deck(deal.setup["deck"]).play("a1b1"))
    assert room.play("Better", ["a1b1", *rest]).tiles_left < 80
    room.pass_time(0)
    assert room.view.round.last_call < first


def test_a_race_waits_for_nobody_who_has_left_or_gone_silent(open_room):
    room = open_room("Left", "Silent", "Playing")
    room.begin_race()
    room.leave("Left")
    room.pass_time(0)
    assert room.racer("Left").result.ended == "expired"
    room.pass_time(40_000)
    room.play("Playing", ["a1b1"])
    room.pass_time(40_000)
    assert room.racer("Silent").result.ended == "expired"
    assert room.play("Playing", ["resign"]).ended == "resigned"
    room.pass_time(0)
    assert room.view.phase == "lobby"


def test_a_finish_does_not_give_a_leavers_run_more_time(open_room):
    room = open_room("Winner", "Leaver")
    room.begin_race()
    room.pass_time(HUMAN_MS)
    room.leave("Leaver")
    room.play("Winner")
    room.run(room.features.round_scheduler.step())  # Before the leaver's run has been expired.
    assert room.view.round.last_call
    room.pass_time(0)
    assert room.view.phase == "lobby"


def test_a_race_is_rated_exactly_once_however_many_processes_see_it_end(
    open_room, clock, database_url
):
    room = open_room("Winner", "Loser")
    room.begin_race()
    clock.advance(HUMAN_MS)
    room.play("Winner")
    clock.advance(3_600_000)
    room.run(room.features.expiry.sweep())

    async def end_it_in_three_processes():
        await asyncio.gather(*(room.new_features().round_scheduler.step() for _ in range(3)))

    room.run(end_it_in_three_processes())
    racers = room.view.round.players
    stored = select(-ratings.c.sort_key, ratings.c.played).order_by(ratings.c.sort_key)
    assert execute(database_url, stored) == [(1_000 + each.rating_change, 1) for each in racers]
    assert racers[0].rating > racers[1].rating
