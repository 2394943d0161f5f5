"""The server at a glance, its name and notice, and the log."""

from typing import Annotated

from fastapi import APIRouter, Query, Request, Response

from mahjong_server.infra.identity import ServerIdentity
from mahjong_server.ops.admin.action_log import read_log
from mahjong_server.ops.admin.glance import ON_FOR_MINUTES, take_glance
from mahjong_server.ops.admin.identity import LONGEST_NAME, LONGEST_NOTICE, set_name, set_notice
from mahjong_server.ops.admin.listings import count_held
from mahjong_server.ops.announcements.queries import last_post
from mahjong_server.players.attendance import Attendance
from mahjong_server.players.hosts import Host
from mahjong_server.web.admin.access import Admin
from mahjong_server.web.admin.forms import NOTHING_SENT, Form, Outcome, attempt, show
from mahjong_server.web.links import SiteLinks

_ENTRIES_A_PAGE = 50


def overview_pages(
    identity: ServerIdentity, attendance: Attendance, has_webhook: bool
) -> APIRouter:
    router = APIRouter(prefix="/admin")

    async def overview(request: Request, host: Host, outcome: Outcome) -> Response:
        await identity.refresh()
        await attendance.store()
        async with host.database.read() as connection:
            glance = await take_glance(connection, attendance.today(), host.clock())
            held = await count_held(connection)
            posted = await last_post(connection)
        return show(
            request,
            "overview",
            SiteLinks(request).to("/admin"),
            outcome,
            glance=glance,
            held=held,
            has_webhook=has_webhook,
            last_post=posted,
            on_for_minutes=ON_FOR_MINUTES,
            longest={"name": LONGEST_NAME, "notice": LONGEST_NOTICE},
        )

    @router.get("")
    async def at_a_glance(request: Request, host: Admin) -> Response:
        return await overview(request, host, NOTHING_SENT)

    @router.post("/name")
    async def name(request: Request, host: Admin, form: Form) -> Response:
        outcome = await attempt(form, lambda: set_name(host, form["name"]))
        return await overview(request, host, outcome)

    @router.post("/notice")
    async def notice(request: Request, host: Admin, form: Form) -> Response:
        outcome = await attempt(form, lambda: set_notice(host, form["notice"]))
        return await overview(request, host, outcome)

    @router.get("/log")
    async def log(
        request: Request, host: Admin, before: Annotated[int | None, Query(gt=0, lt=2**63)] = None
    ) -> Response:
        async with host.database.read() as connection:
            entries = await read_log(connection, _ENTRIES_A_PAGE + 1, before)
        shown = entries[:_ENTRIES_A_PAGE]
        older = shown[-1].id if shown != entries else None
        address = SiteLinks(request).to("/admin/log", before=before)
        return show(request, "log", address, entries=shown, older=older)

    return router
