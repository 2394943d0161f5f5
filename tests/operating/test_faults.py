import asyncio
import sys
from dataclasses import replace

import pytest
from sqlalchemy import delete, update

from benchmarks.faults.audit import audit
from benchmarks.faults.players import Game
from benchmarks.faults.room_audit import audit_races, audit_tables
from benchmarks.faults.rooms import Answer, Race
from benchmarks.faults.services import MissingProgram
from mahjong_server.infra.storage.migrate import migrate
from mahjong_server.infra.storage.schema import moves, results
from tests.harness.databases import execute
from tests.harness.tables import Chair, lay_table
from tests.harness.waiting import missing


@pytest.mark.slow
@pytest.mark.timeout(240)
@pytest.mark.skipif(sys.platform != "linux", reason="the full disk needs Linux's prlimit")
@pytest.mark.parametrize(("database", "kinds"), [("sqlite", 4), ("postgres", 7)])
def test_each_kind_of_fault_loses_nothing(database, kinds, stock_deals):
    from benchmarks.faults.trial import run_trial

    def prepare(url):
        asyncio.run(migrate(url))
        stock_deals(url)

    try:
        report = run_trial(database, games=8, faults=kinds, players=6, prepare=prepare)
    except MissingProgram as absent:
        missing(str(absent))
    assert report.findings == []
    assert len(report.faults) == kinds
    assert min(report.races, report.table_moves) > 0


def test_the_audit_notices_a_wrong_result_and_a_lost_move(server, clock, database_url):
    player = server.join()
    run, line = player.practice(), ["a1b1", "resign"]
    sent_at = {1: [clock()], 2: [clock() + 1_000]}
    game = Game(run["id"], "", line, 2, 2, player.play(run, clock, 1_000, line), sent_at=sent_at)
    assert asyncio.run(audit(database_url, [game])) == []
    held_up = replace(game, sent_at=sent_at | {2: [clock() - 10_000]})
    assert "not stamped when it arrived" in asyncio.run(audit(database_url, [held_up]))[0]
    execute(database_url, update(results).values(elapsed_ms=1))
    assert "does not replay" in asyncio.run(audit(database_url, [game]))[0]
    execute(database_url, delete(moves).where(moves.c.seq == 2))
    findings = " ".join(asyncio.run(audit(database_url, [game])))
    assert "has 1 results" in findings
    assert "lacks an acknowledged move" in findings


def test_the_audit_notices_places_that_the_racers_did_not_earn(open_room, clock, database_url):
    room, games = open_room("A", "B"), []
    room.begin_race()
    for name in "AB":
        clock.advance(20_000)
        room.play(name)
        games.append(Game(room.racer(name).public_id, "", [], made_at=[clock()]))
    room.pass_time(0)
    assert asyncio.run(audit_races(database_url, [Race("", games)])) == ([], 0)
    games[1].made_at = [clock() - 30_000]
    findings, _ = asyncio.run(audit_races(database_url, [Race("", games)]))
    assert ["not the racer's" in findings[0], "slower racer ahead" in findings[1]] == [True, True]


@pytest.mark.slow
def test_the_audit_notices_a_move_that_no_seat_chose_and_a_late_stamp(server, clock, database_url):
    path, players = lay_table(server, "hong-kong", *"ABCD")
    with Chair(server, path, players[0]) as chair:
        move = next(move for move in chair.view["you"]["moves"] if move.startswith("discard"))
        answer = Answer(chair.table["hand"], 0, 1, move, [clock()], chair.play(move))
    assert asyncio.run(audit_tables(database_url, [answer])) == []
    assert "did not choose" in asyncio.run(audit_tables(database_url, []))[0]
    answer.sent_at = [clock() - 10_000]
    assert "late" in asyncio.run(audit_tables(database_url, [answer]))[0]
