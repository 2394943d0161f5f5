import asyncio
import os
import time
from datetime import date

import pytest
from sqlalchemy import select

from mahjong_engine.registry import SOLO_GAMES
from mahjong_engine.timed import TimedRun
from mahjong_server.infra.storage.schema import prepared_deals
from mahjong_server.infra.workers.worker import Worker
from mahjong_server.play.dailies import service as dealer
from tests.harness.databases import execute
from tests.harness.servers import DAY, HOUR
from tests.harness.waiting import eventually
from tests.harness.wire import refusal


@pytest.mark.parametrize("name", SOLO_GAMES)
def test_the_par_line_is_published_only_with_the_day_and_clears_its_deal(server, clock, name):
    game, path = SOLO_GAMES[name], f"/dailies/{name}/2026-03-02"
    deal = server.join().post("/runs", game=name, mode="daily").json()["deal"]
    clock.advance(13 * HOUR - 1)
    assert server.get(path).json()["par_run_id"] is None
    for early in ("", "/replay"):
        assert refusal(server.get(f"/runs/par-2026-03-02-{name}{early}"))[1] == "day_not_revealed"
    clock.advance(1)
    daily = server.get(path).json()
    par = server.get(f"/runs/{daily['par_run_id']}").json()
    assert (par["deal"], len(par["moves"]), par["bot"]) == (deal, daily["par"], True)
    played = TimedRun.begin(game, deal).replay((move, 0) for move in par["moves"])
    assert game.remaining(played.state) == 0
    assert server.get(f"/runs/{daily['par_run_id']}/replay").status_code == 200
    board = server.get(f"/leaderboards/{name}/daily/2026-03-02").json()
    assert par["player"] not in [entry["name"] for entry in board["entries"]]


def test_a_deal_prepared_ahead_stays_secret_and_becomes_its_day(
    start_server, clock, database_url, monkeypatch
):
    monkeypatch.setattr(dealer, "_FIRST_REFILL_S", 0)
    monkeypatch.setattr("mahjong_server.play.dailies.prepared_deals._DAYS_AHEAD", 1)
    monkeypatch.setattr(dealer, "SOLO_GAMES", {"solitaire": SOLO_GAMES["solitaire"]})
    server = start_server()
    [prepared] = eventually(lambda: execute(database_url, select(prepared_deals)))
    assert prepared.day == date(2026, 3, 3)
    assert refusal(server.get("/dailies/solitaire/2026-03-03")) == (404, "no_such_day")
    clock.advance(DAY)
    assert (
        server.join().post("/runs", game="solitaire", mode="daily").json()["deal"] == prepared.setup
    )


def test_a_worker_is_another_process_and_is_replaced_when_it_dies():
    async def use(worker):
        first = await worker.run(os.getpid)
        with pytest.raises(ValueError, match="invalid literal"):
            await worker.run(int, "x")
        assert await worker.run(os.getpid) == first != os.getpid()
        with pytest.raises(RuntimeError, match="died"):
            await worker.run(os._exit, 1)
        assert await worker.run(os.getpid) != first

    worker = Worker(niceness=0)
    try:
        asyncio.run(use(worker))
    finally:
        worker.close()


def test_a_call_that_is_under_way_when_the_server_stops_is_cancelled_and_no_failure():
    async def stop_during_a_call(worker):
        await worker.run(os.getpid)
        call = asyncio.create_task(worker.run(time.sleep, 60))
        await asyncio.sleep(0.1)
        worker.close()
        await asyncio.wait([call])
        return call.cancelled()

    assert asyncio.run(stop_during_a_call(Worker(niceness=0)))
