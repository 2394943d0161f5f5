"""The FastAPI app: the features' routes, and the work that runs behind them."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial

from fastapi import FastAPI
from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware

from mahjong_protocol import API_PREFIX
from mahjong_server.features import Features
from mahjong_server.infra import background
from mahjong_server.infra.clock import Clock, system_clock
from mahjong_server.infra.problems import DESCRIBED_PROBLEM, answer_with_problems
from mahjong_server.infra.session_cookie import PrivateAnswers
from mahjong_server.infra.settings import Settings
from mahjong_server.infra.shares import Shares
from mahjong_server.infra.sockets import SocketAcceptor
from mahjong_server.ops.own_data.routes import own_data_routes
from mahjong_server.ops.serving.fair_requests import FairRequests
from mahjong_server.ops.serving.idle_connections import MarkConnectionBusy
from mahjong_server.ops.serving.proxies import PathPrefixMiddleware
from mahjong_server.ops.serving.request_limits import RequestLimits
from mahjong_server.ops.serving.request_metrics import RequestMetrics
from mahjong_server.ops.serving.status import VERSION, status_routes
from mahjong_server.play.dailies.routes import daily_routes
from mahjong_server.play.practice.routes import practice_routes
from mahjong_server.play.rooms.routes import room_routes
from mahjong_server.play.runs.routes import run_routes
from mahjong_server.play.solitaire.routes import solitaire_routes
from mahjong_server.play.tables.routes import table_routes
from mahjong_server.play.tournaments.routes import tournament_routes
from mahjong_server.players.hosts import Host
from mahjong_server.players.known_tokens import KnownTokens
from mahjong_server.players.routes import player_routes
from mahjong_server.results.challenges.routes import challenge_routes
from mahjong_server.results.coaching.routes import coaching_routes
from mahjong_server.results.ghosts.routes import ghost_routes
from mahjong_server.results.hands.routes import hand_routes
from mahjong_server.results.leaderboards.routes import leaderboard_routes
from mahjong_server.results.profiles.routes import profile_routes
from mahjong_server.results.progress.routes import progress_routes
from mahjong_server.results.records.routes import record_routes
from mahjong_server.results.replays.routes import replay_routes
from mahjong_server.results.scorecards.routes import scorecard_routes
from mahjong_server.results.tournaments.routes import tournament_file_routes
from mahjong_server.web.admin.routes import admin_routes
from mahjong_server.web.site import add_site


def create_app(settings: Settings, clock: Clock = system_clock) -> FastAPI:
    """The whole service, on a database that has been migrated."""
    features = Features(settings, clock)
    app = FastAPI(
        title="Mahjong Race",
        version=VERSION,
        lifespan=lambda _: _at_work(features),
        openapi_url=None,  # The site serves it, off the event loop.
        docs_url=None,
        redoc_url=None,
        telemetry={
            "tracing": False,
            "metrics": False,
            "logs": False,
        },  # `RequestMetrics` does this.
        responses={"4XX": DESCRIBED_PROBLEM},
    )
    app.state.accounts = features.accounts
    app.state.host = Host(features.database, clock)
    app.state.identity = features.identity
    app.state.site_url = settings.site_url
    app.add_middleware(PrivateAnswers)
    app.add_middleware(RequestLimits)
    shares, tokens = Shares(settings.requests_per_second), KnownTokens(features.accounts)
    app.add_middleware(FairRequests, shares=shares, find_player=tokens.player_id_of)
    app.add_middleware(RequestMetrics)
    app.add_middleware(PathPrefixMiddleware, prefix=settings.root_path)
    app.add_middleware(ProxyHeadersMiddleware, trusted_hosts=settings.trusted_proxies)
    app.add_middleware(MarkConnectionBusy)
    answer_with_problems(app)
    acceptor = SocketAcceptor(shares)
    # Routes are tried in order, and included ones twice, so the busiest go in bare and first.
    runs = run_routes(
        features.run_service,
        features.tries,
        features.run_queries,
        features.run_connections,
        features.rate_limits,
        acceptor,
    )
    app.router.routes += runs.routes
    app.include_router(status_routes(features.database, features.identity, clock, settings))
    for router in (
        player_routes(features.accounts, features.rate_limits, settings.signups_per_hour),
        own_data_routes(
            features.database, features.accounts, features.rate_limits, features.pubsub, clock
        ),
        daily_routes(features.daily_service, clock),
        practice_routes(features.practice, features.rate_limits),
        solitaire_routes(features.solitaire_help, features.own_layouts, features.rate_limits),
        scorecard_routes(
            features.scorecards, features.run_service, features.practice, features.rate_limits
        ),
        ghost_routes(features.ghosts, features.run_service),
        challenge_routes(features.challenges),
        coaching_routes(features.coach, features.run_service, features.rate_limits),
        replay_routes(features.run_service, features.daily_service, clock),
        leaderboard_routes(features.database, features.boards),
        record_routes(features.database, features.records, features.boards, features.run_service),
        profile_routes(features.profiles, features.follows),
        progress_routes(features.progress),
        room_routes(
            features.room_service,
            features.host_controls,
            features.rooms,
            features.room_connections,
            features.rate_limits,
            acceptor,
        ),
        tournament_routes(
            features.tournaments,
            features.tournament_views,
            features.tournament_connections,
            features.rate_limits,
            acceptor,
        ),
        tournament_file_routes(features.tournament_views, clock),
        table_routes(features.table_connections, acceptor),
        hand_routes(features.hands, features.database, features.boards),
    ):
        app.include_router(router, prefix=API_PREFIX)
    add_site(
        app,
        database=features.database,
        daily_service=features.daily_service,
        boards=features.boards,
        records=features.records,
        profiles=features.profiles,
        progress=features.progress,
        run_service=features.run_service,
        run_queries=features.run_queries,
        rooms=features.rooms,
        tournaments=features.tournament_views,
        hands=features.hands,
        challenges=features.challenges,
        replay_worker=features.workers.replays,
        clock=clock,
    )
    app.include_router(
        admin_routes(
            features.identity,
            features.attendance,
            features.run_service,
            features.run_queries,
            features.workers.replays,
            features.tournament_views,
            settings.invite_only,
            has_webhook=features.announcer is not None,
        )
    )
    return app


@asynccontextmanager
async def _at_work(features: Features) -> AsyncIterator[None]:
    routine = [
        features.expiry.sweep,
        features.signed_in.close_revoked,
        features.run_connections.look_for_changes,
        features.run_connections.record_presence,
        features.room_service.remove_absent,
        features.spent_tries.forget_closed_days,
        features.table_connections.open_overdue,
        features.identity.refresh,
    ]
    loops: list[background.Job] = [
        features.daily_service.deal_today,
        features.daily_service.prepare_forever,
        features.outage_monitor.pulse_forever,
        features.outage_monitor.watch_for_stalls,
        features.round_scheduler.run,
        features.tournament_scheduler.run,
        features.race_bots.run,
        features.rank_indexer.rebalance_forever,
        partial(features.attendance.store_forever, features.signed_in.player_ids),
    ]
    if features.announcer:
        loops.append(features.announcer.run)
    if features.relay:
        loops.append(features.relay.relay_forever)
    async with asyncio.TaskGroup() as group:
        tasks = [group.create_task(background.keep_going(features.move_log.write_forever))]
        await features.outage_monitor.pulse()  # No deadline is judged before the outage is known.
        tasks += [group.create_task(background.keep_going(loop)) for loop in loops]
        await background.do_once(routine)  # Deadlines passed while the server was off.
        tasks.append(group.create_task(background.do_forever(routine)))
        yield
        for task in tasks:
            task.cancel()
    await features.outage_monitor.stop()
    await features.room_connections.close()
    await features.tournament_connections.close()
    await features.table_connections.close()
    features.workers.close()
    await features.database.close()
