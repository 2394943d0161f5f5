"""The replay viewer, and the frames that it shows."""

from fastapi import APIRouter, Request, Response
from fastapi.responses import StreamingResponse
from sqlalchemy import select

from mahjong_protocol.problems import Code
from mahjong_server.infra.clock import Clock
from mahjong_server.infra.problems import Problem
from mahjong_server.infra.storage.database import Database
from mahjong_server.infra.storage.schema import dailies, runs
from mahjong_server.infra.workers.worker import Worker
from mahjong_server.play.dailies.service import PAR_RUN_PREFIX
from mahjong_server.play.runs.service import RunService
from mahjong_server.players.bearer import Visitor
from mahjong_server.web.frames import ReplayFrames, frames_of, summary_of
from mahjong_server.web.rendering import render
from mahjong_server.web.responses import SiteRouter
from mahjong_server.web.viewers import viewer_of


def replay_page(run_service: RunService, database: Database, clock: Clock) -> APIRouter:
    router = SiteRouter()

    @router.get("/runs/{run_id}")
    async def replay(request: Request, run_id: str) -> Response:
        try:
            record = await run_service.show(run_id, viewer_of(request))
        except Problem as problem:
            if problem.code is not Code.RUN_HIDDEN:
                raise
            return await hidden(request, run_id)
        return render(
            request,
            "replay.html",
            run_id=run_id,
            game=record.game,
            record=record,
            is_par=run_id.startswith(PAR_RUN_PREFIX),
            summary=summary_of(record),
        )

    async def hidden(request: Request, run_id: str) -> Response:
        """Its template is handed nothing of the deal, so it has nothing to let slip."""
        query = select(*dailies.c["id", "game", "day", "closes_at", "reveals_at"]).join(runs)
        async with database.read() as connection:
            daily = (await connection.execute(query.where(runs.c.public_id == run_id))).one()
        return render(
            request,
            "hidden_replay.html",
            Code.RUN_HIDDEN.status,
            game=daily.game,
            day=daily.day,
            reveals_at=daily.reveals_at,
            is_open=clock() < daily.closes_at,
            is_playing=await run_service.is_playing(viewer_of(request), daily.id),
        )

    return router


def frame_routes(run_service: RunService, worker: Worker) -> APIRouter:
    router = APIRouter(tags=["Runs"])

    @router.get("/runs/{run_id}/frames", response_model=ReplayFrames)
    async def get_frames(run_id: str, viewer: Visitor) -> Response:
        """The board after each move, for whoever may see the run."""
        frames = frames_of(await run_service.show(run_id, viewer), worker)
        return StreamingResponse(frames, 200, {"Cache-Control": "no-store"}, "application/json")

    return router
