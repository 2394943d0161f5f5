from fastapi import APIRouter, Request, Response

from mahjong_server.infra import limits
from mahjong_server.infra.clock import Clock
from mahjong_server.infra.shares import charge
from mahjong_server.infra.site_address import site_address
from mahjong_server.infra.turns import in_thread
from mahjong_server.play.tournaments.queries import with_code
from mahjong_server.play.tournaments.views import TournamentView, TournamentViews
from mahjong_server.results.tournaments.files import calendar_file, results_csv


class CsvFile(Response):
    media_type = "text/csv"


class CalendarFile(Response):
    media_type = "text/calendar"


def tournament_file_routes(views: TournamentViews, clock: Clock) -> APIRouter:
    router = APIRouter(prefix="/tournaments", tags=["Tournaments"])

    @router.get("/{code}/results.csv", response_class=CsvFile)
    async def tournament_results(code: str, request: Request) -> Response:
        """The standings so far, with each round's result and replay."""
        view = await views.of(with_code(code))
        charge(limits.REQUESTS_PER_TOURNAMENT_FILE)
        content = await in_thread(results_csv, view, site_address(request))
        return CsvFile(content, headers=_saving(view, "csv"))

    @router.get("/{code}/calendar.ics", response_class=CalendarFile)
    async def tournament_calendar(code: str, request: Request) -> Response:
        view = await views.of(with_code(code))
        charge(limits.REQUESTS_PER_TOURNAMENT_FILE)
        content = await in_thread(calendar_file, view, site_address(request), clock())
        return CalendarFile(content, headers=_saving(view, "ics"))

    return router


def _saving(view: TournamentView, suffix: str) -> dict[str, str]:
    name = f"tournament-{view.row.local_start.partition('T')[0]}.{suffix}"
    return {"Content-Disposition": f'attachment; filename="{name}"'}
