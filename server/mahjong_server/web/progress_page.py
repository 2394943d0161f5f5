"""The viewer's own progress in one game."""

from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse

from mahjong_art.progress_charts import NO_RUNS, charts_of, span_text
from mahjong_engine.registry import MAIN_GAME
from mahjong_server.results.progress.routes import Before
from mahjong_server.results.progress.service import ProgressService
from mahjong_server.web.chosen_game import Solo
from mahjong_server.web.links import SiteLinks
from mahjong_server.web.rendering import render
from mahjong_server.web.responses import SiteRouter
from mahjong_server.web.viewers import viewer_of


def progress_page(service: ProgressService) -> APIRouter:
    router = SiteRouter()

    @router.get("/progress/latest")
    async def latest_progress(request: Request) -> Response:
        viewer = viewer_of(request)
        game = await service.game_last_played(viewer) if viewer else MAIN_GAME
        return RedirectResponse(SiteLinks(request).in_game("/progress", game), 303)

    @router.get("/progress")
    async def own_progress(request: Request, game: Solo, before: Before = None) -> Response:
        viewer = viewer_of(request)
        progress = await service.of(viewer, game.name, before=before) if viewer else None
        return render(
            request,
            "progress.html",
            game=game.name,
            progress=progress,
            charts=charts_of(progress) if progress and progress.runs else [],
            summary=span_text(progress.runs) if progress and progress.runs else NO_RUNS,
            has_newer=before is not None,
        )

    return router
