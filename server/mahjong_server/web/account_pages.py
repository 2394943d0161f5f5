"""A player's own account, and the pages that links with a code open."""

from fastapi import APIRouter, Request, Response

from mahjong_protocol.entry_links import INVITATION_PATH, SIGN_IN_PATH
from mahjong_server.infra.session_cookie import cookie_token
from mahjong_server.infra.storage.database import Database
from mahjong_server.players.follows import FollowService
from mahjong_server.players.sessions import sessions_of
from mahjong_server.web.rendering import render
from mahjong_server.web.responses import SiteRouter
from mahjong_server.web.viewers import viewer_of


def account_pages(database: Database) -> APIRouter:
    router = SiteRouter()
    follows = FollowService(database)

    @router.get("/account")
    async def account(request: Request, deleted: bool = False) -> Response:
        viewer = viewer_of(request)
        async with database.read() as connection:  # An outage must not look like being signed out.
            if viewer is None:
                return render(request, "signed_out.html", is_deleted=deleted)
            sessions = await sessions_of(connection, viewer.id, cookie_token(request))
        sessions.sort(key=lambda each: (each.current, each.created_at), reverse=True)
        followed = await follows.names(viewer)
        page = render(request, "account.html", sessions=sessions, followed=followed)
        page.headers["Cache-Control"] = "no-store"  # Or Back would show it after signing out.
        return page

    @router.get(SIGN_IN_PATH)
    async def link(request: Request) -> Response:
        """The code follows a `#`, so it reaches no log, and no link preview can use it up."""
        return render(request, "link.html")

    @router.get(INVITATION_PATH)
    async def invitation(request: Request) -> Response:
        return render(request, "invite.html")

    return router
