"""Quitting a race never pays."""

from unittest.mock import AsyncMock

import pytest
from sqlalchemy import select

from mahjong_engine.game import Certified
from mahjong_engine.match.game import Match
from mahjong_server.infra.clock import to_ms
from mahjong_server.infra.storage.schema import ratings
from mahjong_server.ops.own_data.erasure import erase
from mahjong_server.play.rooms.queries import with_code
from tests.harness.databases import execute
from tests.harness.direct_rooms import HUMAN_MS
from tests.harness.wire import moves_to_finish

DEAL = Certified("game-21", Match().deal("game-21"), [])
LINE = moves_to_finish({"deal": DEAL.setup})


@pytest.fixture
def race(open_room, monkeypatch):
    monkeypatch.setattr("mahjong_server.play.games.draw_certified", AsyncMock(return_value=DEAL))

    def begin(*names, bot=None):
        room = open_room(*names)
        if bot:
            room.add_bot(names[0], bot)
        room.begin_race()
        return room

    return begin


def resign(room, name):
    room.play(name, ["resign"])
    room.pass_time(0)


def leave(room, name):
    room.leave(name)
    room.pass_time(0)


def delete(room, name, clock):
    async def erasing(player_id):
        async with room.features.database.write() as connection:
            await erase(connection, player_id, clock())

    room.run(erasing(room.player(name).id))
    room.pass_time(0)


def stay(room, ms, *names):
    """Time passes, with only these members' sockets open."""
    view = room.run(room.features.rooms.of(with_code(room.code)))
    for _ in range(ms // 5_000):
        present = [room.player(name).id for name in names]
        room.run(room.features.room_service.mark_present(view.id, present))
        room.pass_time(5_000)


def places(room):
    assert room.view.phase == "lobby"
    return [(racer.place, racer.name) for racer in room.view.round.players]


def rated(room):
    return [racer.name for racer in room.view.round.players if racer.rating is not None]


@pytest.mark.parametrize(("first", "second"), [(resign, leave), (leave, resign)])
def test_the_first_to_quit_loses_and_a_race_that_nobody_played_out_moves_nothing(
    race, database_url, first, second
):
    room = race("First", "Second")
    room.pass_time(1_000)
    first(room, "First")
    room.pass_time(1_000)
    second(room, "Second")
    assert places(room) == [(1, "Second"), (2, "First")]
    assert execute(database_url, select(ratings)) == []
    assert {racer.remark for racer in room.view.round.players} == {"Resigned", "Left"}
    assert room.view.round.note
    assert [(member.wins, member.points) for member in room.view.members] == [(0, 0)]


@pytest.mark.both_databases
def test_behind_a_finisher_come_time_stayed_and_then_progress_and_equals_tie(race):
    room = race("Early", "Idle", "Also idle", "Further", "Finisher")
    resign(room, "Early")
    room.pass_time(HUMAN_MS)
    room.play("Further", LINE[:-1])
    room.play("Finisher")
    for name in "Idle", "Also idle", "Further":
        resign(room, name)
    assert [place for place, _ in places(room)] == [1, 2, 3, 3, 5]
    finisher, further, idle, also_idle, early = room.view.round.players
    assert (finisher.name, further.name, early.name) == ("Finisher", "Further", "Early")
    assert finisher.rating > further.rating > idle.rating == also_idle.rating > early.rating
    assert [member.points for member in room.view.members] == [0, 0, 0, 0, 4]
    assert room.view.round.note is None


def test_the_minute_of_waiting_for_an_absent_racer_is_not_time_stayed(race):
    room = race("Absent", "Resigner")
    stay(room, 30_000, "Resigner")
    resign(room, "Resigner")
    stay(room, 35_000, "Resigner")
    assert places(room) == [(1, "Resigner"), (2, "Absent")]


@pytest.mark.both_databases
def test_someone_who_goes_in_the_last_minute_has_not_stayed_to_the_end(race):
    room = race("Gone", "Resigner", "Idle", "Finisher")
    stay(room, HUMAN_MS, "Gone", "Resigner", "Idle", "Finisher")
    room.play("Finisher")
    room.pass_time(0)
    until_last_call = to_ms(room.view.round.last_call) - room.racer("Finisher").log[-1].at
    stay(room, until_last_call - 45_000, "Gone", "Resigner", "Idle")
    stay(room, 20_000, "Resigner", "Idle")
    resign(room, "Resigner")
    stay(room, 30_000, "Resigner", "Idle")
    assert places(room) == [(1, "Finisher"), (2, "Idle"), (3, "Resigner"), (4, "Gone")]


@pytest.mark.both_databases
def test_a_racer_who_goes_just_after_a_move_is_waited_for_only_a_minute(race):
    room = race("Gone", "Resigner")
    room.pass_time(3_000)
    room.play("Gone", LINE[:1])
    stay(room, 10_000, "Resigner")
    resign(room, "Resigner")
    room.pass_time(48_000)
    assert room.view.phase == "playing"
    room.pass_time(3_000)
    assert places(room) == [(1, "Resigner"), (2, "Gone")]


def test_a_bots_finish_rates_no_people_who_quit(race):
    room = race("First", "Second", bot="expert")
    room.pass_time(HUMAN_MS)
    room.play("Expert Bot 1")
    resign(room, "First")
    room.pass_time(1_000)
    resign(room, "Second")
    assert places(room) == [(1, "Expert Bot 1"), (2, "Second"), (3, "First")]
    assert rated(room) == []


def test_a_host_cannot_remove_a_bot_from_the_race_that_it_is_running(race):
    room = race("Host", bot="expert")
    room.remove_bot("Host", "Expert Bot 1")
    room.pass_time(1_000)
    assert room.racer("Expert Bot 1").result is None
    assert room.play("Expert Bot 1").status == "unranked", "and a bot is not held"


@pytest.mark.parametrize("give_up", [resign, leave])
def test_a_rivals_deletion_makes_no_winner_of_someone_who_had_quit(race, clock, give_up):
    room = race("Quitter", "Deleted")
    give_up(room, "Quitter")
    delete(room, "Deleted", clock)
    assert places(room) == [(None, "Quitter")]


def test_a_script_comes_last_hurries_nobody_and_gains_no_rating(race, admin):
    room = race("Script", "Person")
    room.pass_time(52)
    assert room.play("Script").status == "held"
    room.pass_time(HUMAN_MS)
    assert room.view.round.last_call is None
    assert room.play("Person").status == "unranked", "though all its moves came in one burst"
    room.pass_time(0)
    assert (places(room), rated(room)) == ([(1, "Person"), (2, "Script")], ["Person"])
    assert room.view.round.players[1].remark == "Held"

    run_id = room.racer("Script").public_id
    assert run_id in admin("held")
    admin("approve", run_id)
    assert room.racer("Script").result.status == "unranked"


def test_being_held_escapes_no_loss(race):
    room = race("Rated", "Rival")
    room.pass_time(HUMAN_MS)
    room.play("Rated")
    resign(room, "Rival")
    room.begin_race()
    room.play("Rated")
    room.pass_time(HUMAN_MS)
    room.play("Rival")
    room.pass_time(0)
    assert room.view.round.players[1].name == "Rated"
    assert room.view.round.players[1].rating_change < 0
