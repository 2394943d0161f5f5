"""The page that a shared result leads to, and its picture."""

from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse

from mahjong_protocol.challenges import challenge_path
from mahjong_protocol.problems import Code
from mahjong_server.infra.problems import Problem
from mahjong_server.results.challenges.service import ChallengeService
from mahjong_server.web.links import SiteLinks
from mahjong_server.web.rendering import render
from mahjong_server.web.responses import SAFETY_HEADERS, SiteRouter
from mahjong_server.web.viewers import viewer_of

_PICTURE_HEADERS = SAFETY_HEADERS | {"Cache-Control": "private, max-age=300", "Vary": "Cookie"}


def challenge_page(challenges: ChallengeService) -> APIRouter:
    router = SiteRouter()
    path = challenge_path("{run_id}")

    @router.get(path)
    async def challenge(request: Request, run_id: str) -> Response:
        try:
            found = await challenges.of(run_id, viewer_of(request))
        except Problem as problem:
            if problem.code is not Code.RUN_HIDDEN:
                raise
            # That page says why, and leads to the daily.
            return RedirectResponse(SiteLinks(request).run(run_id), headers=SAFETY_HEADERS)
        return render(request, "challenge.html", game=found.game, challenge=found)

    @router.get(f"{path}/picture.png")
    async def picture(request: Request, run_id: str) -> Response:
        png = await challenges.picture(run_id, viewer_of(request))
        return Response(png, 200, _PICTURE_HEADERS, "image/png")

    return router
