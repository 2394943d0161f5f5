"""Held runs, and ruling on a run beside its replay."""

from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse, StreamingResponse

from mahjong_protocol import API_PREFIX
from mahjong_protocol.problems import Code
from mahjong_server.infra.problems import Problem
from mahjong_server.infra.workers.worker import Worker
from mahjong_server.ops.admin import listings, questions
from mahjong_server.ops.admin.moderation import RunModeration, can_approve, is_held, title_of
from mahjong_server.play.runs.queries import RunQueries
from mahjong_server.play.runs.record import RunRecord
from mahjong_server.play.runs.service import RunService
from mahjong_server.players.hosts import Host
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
from mahjong_server.web.frames import frames_of
from mahjong_server.web.links import SiteLinks
from mahjong_server.web.viewers import viewer_of

_HELD_SHOWN = 100


def run_pages(run_service: RunService, run_queries: RunQueries, worker: Worker) -> APIRouter:
    router = APIRouter()

    def moderation(host: Host) -> RunModeration:
        return RunModeration(host, run_queries)

    async def may_watch(request: Request, host: Host, run: RunRecord) -> bool:
        is_earned = await run_service.may_see(viewer_of(request), run)
        return is_earned or await moderation(host).has_uncovered(run)

    async def review(request: Request, host: Host, run_id: str, outcome: Outcome) -> Response:
        """Its template is handed nothing of the deal, so it has nothing to let slip."""
        run = await moderation(host).find(run_id)
        async with host.database.read() as connection:
            listed = await listings.listed_run(connection, run.id)
        return show(
            request,
            "run",
            _review_address(request, run),
            outcome,
            game=run.game,
            run=listed,
            may_watch=await may_watch(request, host, run),
            is_held=is_held(run),
            can_approve=can_approve(run),
        )

    @router.get("/admin/runs")
    async def held(request: Request, host: Admin, run: str = "") -> Response:
        outcome = NOTHING_SENT
        if run:
            try:
                return RedirectResponse(_review_address(request, await moderation(host).find(run)))
            except Problem as problem:
                outcome = Outcome(problem.detail, problem.code.status, typed={"run": run})
        return await _held(request, host, outcome)

    @router.get("/admin/runs/{run_id}")
    async def one_run(request: Request, host: Admin, run_id: str) -> Response:
        return await review(request, host, run_id, NOTHING_SENT)

    @router.get(f"{API_PREFIX}/admin/runs/{{run_id}}/frames")
    async def frames(request: Request, host: Admin, run_id: str) -> Response:
        run = await moderation(host).find(run_id)
        if not await may_watch(request, host, run):
            raise Problem(Code.RUN_HIDDEN, "That daily is still secret from you.")
        return StreamingResponse(frames_of(run, worker), media_type="application/json")

    @router.post("/admin/runs/{run_id}/uncover")
    async def uncover(request: Request, host: Admin, form: Form, run_id: str) -> Response:
        run = await moderation(host).find(run_id)
        outcome = await attempt(form, lambda: moderation(host).uncover(run))
        return await review(request, host, run_id, outcome)

    @router.post("/admin/runs/{run_id}/approve")
    async def approve(request: Request, host: Admin, form: Form, run_id: str) -> Response:
        outcome = await attempt(form, lambda: moderation(host).approve(run_id))
        return await _held(request, host, outcome)

    @router.post("/admin/runs/{run_id}/void")
    async def void(request: Request, host: Admin, form: Form, run_id: str) -> Response:
        if not is_confirmed(form):
            run = await moderation(host).find(run_id)
            return ask(request, form, questions.VOID, title_of(run), _review_address(request, run))
        outcome = await attempt(form, lambda: moderation(host).void(run_id))
        return await _held(request, host, outcome)

    return router


async def _held(request: Request, host: Host, outcome: Outcome) -> Response:
    async with host.database.read() as connection:
        runs = await listings.held_runs(connection, _HELD_SHOWN)
        held = await listings.count_held(connection)
    address = SiteLinks(request).to("/admin/runs")
    return show(request, "runs", address, outcome, runs=runs, held=held)


def _review_address(request: Request, run: RunRecord) -> str:
    return SiteLinks(request).to(f"/admin/runs/{run.public_id}")
