"""The FastAPI app: the features' routes, and the work that runs behind them."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from fastapi import FastAPI
from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware

from mahjong_protocol import API_PREFIX
from mahjong_server import chores
from mahjong_server.clock import Clock, system_clock
from mahjong_server.coaching.routes import coaching_routes
from mahjong_server.dailies.routes import daily_routes
from mahjong_server.features import Features
from mahjong_server.ghosts.routes import ghost_routes
from mahjong_server.leaderboards.routes import leaderboard_routes
from mahjong_server.operating.body_limit import BodyLimit
from mahjong_server.operating.observer import Observer
from mahjong_server.operating.proxies import SubPath
from mahjong_server.operating.status import VERSION, status_routes
from mahjong_server.players.own_data_routes import own_data_routes
from mahjong_server.players.routes import player_routes
from mahjong_server.problems import DESCRIBED_PROBLEM, answer_with_problems
from mahjong_server.profiles.routes import profile_routes
from mahjong_server.replays.routes import replay_routes
from mahjong_server.rooms.routes import room_routes
from mahjong_server.runs.routes import run_routes
from mahjong_server.settings import Settings
from mahjong_server.sockets import Porter
from mahjong_server.tables.routes import table_routes
from mahjong_server.web.site import add_site


def create_app(settings: Settings, clock: Clock = system_clock) -> FastAPI:
    """The whole service, on a database that has been migrated."""
    features = Features(settings, clock)
    app = FastAPI(
        title="Mahjong Race",
        version=VERSION,
        lifespan=lambda _: _at_work(features),
        docs_url=None,
        redoc_url=None,
        telemetry={"tracing": False, "metrics": False, "logs": False},  # `Observer` does this.
        responses={"4XX": DESCRIBED_PROBLEM},
    )
    app.state.accounts = features.accounts
    app.add_middleware(BodyLimit)
    app.add_middleware(Observer)
    app.add_middleware(SubPath, prefix=settings.root_path)
    app.add_middleware(ProxyHeadersMiddleware, trusted_hosts=settings.trusted_proxies)
    answer_with_problems(app)
    porter = Porter()
    # Routes are tried in order, and included ones twice, so the busiest go in bare and first.
    runs = run_routes(features.desk, features.store, features.seats, features.rate_limits, porter)
    app.router.routes += runs.routes
    app.include_router(status_routes(features.database, clock, settings))
    for router in (
        player_routes(features.accounts, features.rate_limits, settings.signups_per_hour),
        own_data_routes(
            features.database, features.accounts, features.rate_limits, features.news, clock
        ),
        daily_routes(features.dealer, clock),
        ghost_routes(features.ghosts, features.desk),
        coaching_routes(features.coach, features.desk, features.rate_limits),
        replay_routes(features.desk, features.dealer, clock),
        leaderboard_routes(features.database, features.boards),
        profile_routes(features.profiles, features.following),
        room_routes(
            features.lobby,
            features.hosting,
            features.rooms,
            features.gallery,
            features.rate_limits,
            porter,
        ),
        table_routes(features.hall, features.hands, features.database, features.boards, porter),
    ):
        app.include_router(router, prefix=API_PREFIX)
    add_site(
        app,
        database=features.database,
        dealer=features.dealer,
        boards=features.boards,
        profiles=features.profiles,
        desk=features.desk,
        rooms=features.rooms,
        hands=features.hands,
        clock=clock,
    )
    return app


@asynccontextmanager
async def _at_work(features: Features) -> AsyncIterator[None]:
    routine = [
        features.expiry.sweep,
        features.seats.look_for_changes,
        features.seats.call_roll,
        features.lobby.tidy,
    ]
    loops = [
        features.dealer.deal_today,
        features.dealer.prepare_forever,
        features.move_log.write_forever,
        features.referee.watch_forever,
        features.pacers.pace_forever,
        features.hall.sweep_forever,
        features.surveyor.survey_forever,
    ]
    if features.relay:
        loops.append(features.relay.relay_forever)
    async with asyncio.TaskGroup() as background:
        tasks = [background.create_task(chores.keep_going(loop)) for loop in loops]
        await chores.do_once(routine)  # Deadlines passed while the server was off.
        tasks.append(background.create_task(chores.do_forever(routine)))
        yield
        for task in tasks:
            task.cancel()
    features.crew.close()
    await features.database.close()
