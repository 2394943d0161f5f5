"""Making a tournament weekly, stopping that, and cancelling one."""

from fastapi import APIRouter, Request, Response

from mahjong_server.ops.admin import questions, tournaments
from mahjong_server.play.tournaments.views import TournamentViews
from mahjong_server.web.admin.access import Admin
from mahjong_server.web.admin.forms import (
    NOTHING_SENT,
    Form,
    Outcome,
    ask,
    attempt,
    is_confirmed,
    show,
)
from mahjong_server.web.links import SiteLinks

_PATH = "/admin/tournaments"


def tournament_pages(views: TournamentViews) -> APIRouter:
    router = APIRouter(prefix=_PATH)

    async def page(request: Request, outcome: Outcome) -> Response:
        address, current = SiteLinks(request).to(_PATH), await views.everything_current()
        return show(request, "tournaments", address, outcome, tournaments=current)

    @router.get("")
    async def listed(request: Request) -> Response:
        return await page(request, NOTHING_SENT)

    @router.post("/weekly")
    async def make_weekly(request: Request, host: Admin, form: Form) -> Response:
        outcome = await attempt(form, lambda: tournaments.make_weekly(host, form["code"]))
        return await page(request, outcome)

    @router.post("/stop-weekly")
    async def stop_weekly(request: Request, host: Admin, form: Form) -> Response:
        outcome = await attempt(form, lambda: tournaments.stop_weekly(host, form["code"]))
        return await page(request, outcome)

    @router.post("/cancel")
    async def cancel(request: Request, host: Admin, form: Form) -> Response:
        if not is_confirmed(form):
            return ask(request, form, questions.CANCEL, form["name"], SiteLinks(request).to(_PATH))
        outcome = await attempt(form, lambda: tournaments.cancel(host, form["code"]))
        return await page(request, outcome)

    return router
