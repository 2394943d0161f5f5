"""Every route of the host's page, behind one check."""

from fastapi import APIRouter, Depends

from mahjong_server.infra.identity import ServerIdentity
from mahjong_server.infra.workers.worker import Worker
from mahjong_server.play.runs.queries import RunQueries
from mahjong_server.play.runs.service import RunService
from mahjong_server.play.tournaments.views import TournamentViews
from mahjong_server.players.attendance import Attendance
from mahjong_server.web.admin.access import require_admin
from mahjong_server.web.admin.invitation_pages import invitation_pages
from mahjong_server.web.admin.overview_pages import overview_pages
from mahjong_server.web.admin.player_pages import player_pages
from mahjong_server.web.admin.run_pages import run_pages
from mahjong_server.web.admin.tournament_pages import tournament_pages
from mahjong_server.web.rendering import prepare_pages


def admin_routes(
    identity: ServerIdentity,
    attendance: Attendance,
    run_service: RunService,
    run_queries: RunQueries,
    replay_worker: Worker,
    tournaments: TournamentViews,
    is_invite_only: bool,
    has_webhook: bool,
) -> APIRouter:
    router = APIRouter(
        dependencies=[Depends(prepare_pages), Depends(require_admin)], include_in_schema=False
    )
    for pages in (
        overview_pages(identity, attendance, has_webhook),
        run_pages(run_service, run_queries, replay_worker),
        player_pages(),
        invitation_pages(is_invite_only),
        tournament_pages(tournaments),
    ):
        router.include_router(pages)
    return router
