"""The web site's pages, added to the app."""

from fastapi import Depends, FastAPI

from mahjong_protocol import API_PREFIX
from mahjong_server.infra.clock import Clock
from mahjong_server.infra.storage.database import Database
from mahjong_server.infra.workers.worker import Worker
from mahjong_server.play.dailies.service import DailyService
from mahjong_server.play.rooms.views import RoomViews
from mahjong_server.play.runs.queries import RunQueries
from mahjong_server.play.runs.service import RunService
from mahjong_server.play.tournaments.views import TournamentViews
from mahjong_server.results.challenges.service import ChallengeService
from mahjong_server.results.hands.service import HandService
from mahjong_server.results.leaderboards.service import LeaderboardService
from mahjong_server.results.profiles.service import ProfileService
from mahjong_server.results.progress.service import ProgressService
from mahjong_server.results.records.service import RecordService
from mahjong_server.web.account_pages import account_pages
from mahjong_server.web.assets import asset_routes
from mahjong_server.web.board_pages import board_pages
from mahjong_server.web.calendar_page import calendar_page
from mahjong_server.web.challenge_page import challenge_page
from mahjong_server.web.error_pages import answer_with_pages
from mahjong_server.web.hand_page import hand_frame_routes, hand_page
from mahjong_server.web.help_pages import help_pages
from mahjong_server.web.play_pages import play_pages
from mahjong_server.web.profile_page import profile_page
from mahjong_server.web.progress_page import progress_page
from mahjong_server.web.qr_images import qr_routes
from mahjong_server.web.record_pages import record_pages
from mahjong_server.web.rendering import prepare_pages
from mahjong_server.web.replay_page import frame_routes, replay_page
from mahjong_server.web.room_pages import room_pages
from mahjong_server.web.solitaire_pages import solitaire_pages
from mahjong_server.web.table_pages import table_pages
from mahjong_server.web.today import TodaysGames
from mahjong_server.web.tournament_pages import tournament_pages
from mahjong_server.web.viewers import identify_viewer


def add_site(
    app: FastAPI,
    *,
    database: Database,
    daily_service: DailyService,
    boards: LeaderboardService,
    records: RecordService,
    profiles: ProfileService,
    progress: ProgressService,
    run_service: RunService,
    run_queries: RunQueries,
    rooms: RoomViews,
    tournaments: TournamentViews,
    hands: HandService,
    challenges: ChallengeService,
    replay_worker: Worker,
    clock: Clock,
) -> None:
    """Call it after the API's error handlers are in place, since it falls back on them."""
    answer_with_pages(app)
    app.include_router(frame_routes(run_service, replay_worker), prefix=API_PREFIX)
    app.include_router(hand_frame_routes(hands), prefix=API_PREFIX)
    todays = TodaysGames(daily_service, boards, profiles, run_queries, clock)
    for router in (
        board_pages(database, boards, daily_service, todays, clock),
        table_pages(rooms),
        play_pages(daily_service, todays, clock),
        solitaire_pages(daily_service, clock),
        record_pages(database, boards, records),
        calendar_page(boards, daily_service, clock),
        profile_page(profiles, hands),
        progress_page(progress),
        replay_page(run_service, database, clock),
        challenge_page(challenges),
        account_pages(database),
        hand_page(hands),
        room_pages(rooms),
        tournament_pages(tournaments, clock),
        help_pages(app.openapi),
    ):
        app.include_router(router, dependencies=[Depends(prepare_pages), Depends(identify_viewer)])
    app.include_router(asset_routes(), dependencies=[Depends(prepare_pages)])
    app.include_router(qr_routes())
