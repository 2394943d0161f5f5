"""Putting the features together. Each is handed what it needs, and nothing else."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from fastapi import FastAPI

from mahjong_protocol import API_PREFIX
from mahjong_protocol.problems import ProblemDocument
from mahjong_server import chores
from mahjong_server.body_limit import BodyLimit
from mahjong_server.clock import Clock, system_clock
from mahjong_server.dailies.dealer import Dealer
from mahjong_server.dailies.routes import daily_routes
from mahjong_server.leaderboards.routes import leaderboard_routes
from mahjong_server.players.accounts import Accounts
from mahjong_server.players.routes import player_routes
from mahjong_server.problems import answer_with_problems
from mahjong_server.runs.desk import RunDesk
from mahjong_server.runs.expiry import Expiry
from mahjong_server.runs.recorder import Recorder
from mahjong_server.runs.routes import run_routes
from mahjong_server.runs.seats import Seats
from mahjong_server.runs.store import RunStore
from mahjong_server.settings import Settings
from mahjong_server.status import VERSION, status_routes
from mahjong_server.storage.database import Database
from mahjong_server.storage.move_log import MoveLog


def create_app(settings: Settings, clock: Clock = system_clock) -> FastAPI:
    """The whole service, on a database that has been migrated."""
    database = Database(settings.database)
    move_log = MoveLog(database)
    accounts = Accounts(database, clock)
    dealer = Dealer(database, clock, settings.timezone)
    store = RunStore(database)
    recorder = Recorder(move_log, settings.review_rate)
    seats = Seats(accounts, store, recorder, clock)
    desk = RunDesk(store, dealer, clock)
    routine = [dealer.deal_today, Expiry(store, recorder, seats, clock).sweep]

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        async with asyncio.TaskGroup() as background:
            writing = background.create_task(move_log.write_forever())
            await chores.do_once(routine)  # Deadlines passed while the server was off.
            working = background.create_task(chores.do_forever(routine))
            yield
            working.cancel()
            writing.cancel()
        await database.close()

    app = FastAPI(
        title="Mahjong Race",
        version=VERSION,
        lifespan=lifespan,
        docs_url=None,
        redoc_url=None,
        responses={"4XX": {"model": ProblemDocument, "description": "A refusal, with its code"}},
    )
    app.state.accounts = accounts
    app.add_middleware(BodyLimit)
    answer_with_problems(app)
    app.include_router(status_routes(database, clock, settings.timezone))
    for router in (
        player_routes(accounts, settings.signups_per_hour),
        daily_routes(dealer, clock),
        run_routes(desk, store, seats),
        leaderboard_routes(database, dealer),
    ):
        app.include_router(router, prefix=API_PREFIX)
    return app
