import asyncio
import sys

import pytest
from sqlalchemy import delete, update

from benchmarks.faults.audit import audit
from benchmarks.faults.players import Game
from benchmarks.faults.services import MissingProgram
from mahjong_server.infra.storage.migrate import migrate
from mahjong_server.infra.storage.schema import moves, results
from tests.harness.databases import execute
from tests.harness.waiting import missing


@pytest.mark.slow
@pytest.mark.timeout(240)
@pytest.mark.skipif(sys.platform != "linux", reason="the full disk needs Linux's prlimit")
@pytest.mark.parametrize(("database", "kinds"), [("sqlite", 3), ("postgres", 6)])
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


def test_the_audit_notices_a_wrong_result_and_a_lost_move(server, clock, database_url):
    player = server.join()
    run, line = player.practice(), ["a1b1", "resign"]
    game = Game(run["id"], "", line, 2, 2, player.play(run, clock, 1_000, line))
    assert asyncio.run(audit(database_url, [game])) == []
    execute(database_url, update(results).values(elapsed_ms=1))
    assert "does not replay" in asyncio.run(audit(database_url, [game]))[0]
    execute(database_url, delete(moves).where(moves.c.seq == 2))
    findings = " ".join(asyncio.run(audit(database_url, [game])))
    assert "has 1 results" in findings
    assert "lacks an acknowledged move" in findings
