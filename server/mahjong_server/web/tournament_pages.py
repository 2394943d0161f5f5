"""Tournaments: their list, the form that makes one, each one's page, and its projector view."""

from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse

from mahjong_protocol import tournament_words
from mahjong_protocol import tournaments as wire
from mahjong_protocol.problems import Code
from mahjong_protocol.tournament_stream import LEADERS_SENT
from mahjong_server.infra.clock import Clock, to_datetime
from mahjong_server.infra.problems import Problem
from mahjong_server.play.tournaments.views import TournamentViews
from mahjong_server.players.service import Player
from mahjong_server.web.chosen_game import RaceGameName
from mahjong_server.web.links import SiteLinks
from mahjong_server.web.rendering import render
from mahjong_server.web.responses import SiteRouter
from mahjong_server.web.viewers import viewer_of

_BREAKS_S = wire.SHORTEST_BREAK_S, 15, wire.USUAL_BREAK_S, 60, 120, 300, 600, wire.LONGEST_BREAK_S


def tournament_pages(views: TournamentViews, clock: Clock) -> APIRouter:
    router = SiteRouter()

    @router.get("/tournaments")
    async def listed(request: Request, before: str = "", code: str = "") -> Response:
        """`code` is what was typed or pasted: a code, or any text that holds an address."""
        status, refusal = 200, None
        if code:
            try:
                found = (await views.details(wire.code_in_link(code), None)).tournament
                return RedirectResponse(SiteLinks(request).tournament(found.code), 303)
            except Problem as problem:
                if problem.code is not Code.NO_SUCH_TOURNAMENT:
                    raise
                status, refusal = problem.code.status, problem.detail
        return render(
            request,
            "tournaments/list.html",
            status,
            listing=await views.listed(viewer_of(request), before or None),
            has_newer=bool(before),
            typed=code,
            refusal=refusal,
        )

    @router.get("/tournaments/new")
    async def new(request: Request, game: RaceGameName) -> Response:
        return render(
            request,
            "tournaments/new.html",
            game=game,
            may_create=(await views.listed(viewer_of(request))).may_create,
            now=to_datetime(clock()),
            limits=wire,
            breaks={seconds: tournament_words.break_text(seconds) for seconds in _BREAKS_S},
        )

    @router.get("/tournaments/{code}")
    async def one(request: Request, code: str) -> Response:
        return await show(request, "tournaments/one.html", code, viewer_of(request))

    @router.get("/tournaments/{code}/projector")
    async def projector(request: Request, code: str) -> Response:
        return await show(request, "tournaments/projector.html", code, None)

    async def show(request: Request, template: str, code: str, viewer: Player | None) -> Response:
        """The page comes with what its socket will send, so that it is whole at once."""
        details = await views.details(code, viewer)
        first = details.model_copy(update={"standings": details.standings[:LEADERS_SENT]})
        return render(
            request,
            template,
            game=details.tournament.game,
            tournament=details.tournament,
            scoring=details.scoring,
            path=wire.tournament_path(details.tournament.code),
            state=first.model_dump(mode="json") | {"now": to_datetime(clock()).isoformat()},
            words=tournament_words,
        )

    return router
