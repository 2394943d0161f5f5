"""Making invitations as links, and withdrawing them."""

from fastapi import APIRouter, Request, Response

from mahjong_art.formatting import counted
from mahjong_protocol.entry_links import INVITATION_PATH, entry_link
from mahjong_server.ops.admin import invitations, questions
from mahjong_server.players.hosts import Host
from mahjong_server.players.invitations import open_invitations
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

_PATH = "/admin/invitations"
_SHOWN = 200


def invitation_pages(is_invite_only: bool) -> APIRouter:
    router = APIRouter(prefix=_PATH)

    async def page(request: Request, host: Host, outcome: Outcome) -> Response:
        async with host.database.read() as connection:
            still_open = await open_invitations(connection)
        return show(
            request,
            "invitations",
            SiteLinks(request).to(_PATH),
            outcome,
            invitations=still_open[:_SHOWN],
            count=len(still_open),
            is_invite_only=is_invite_only,
            most_uses=invitations.MOST_INVITED,
            longest_label=invitations.LONGEST_LABEL,
        )

    @router.get("")
    async def listed(request: Request, host: Admin) -> Response:
        return await page(request, host, NOTHING_SENT)

    @router.post("")
    async def invite(request: Request, host: Admin, form: Form) -> Response:
        async def make() -> Outcome:
            uses = invitations.read_amount(form["uses"])
            [code] = await invitations.invite(host, 1, uses, form["label"])
            link = entry_link(SiteLinks(request).in_full(), INVITATION_PATH, code)
            return Outcome(f"This link admits {counted(uses, 'player')}.", link=link)

        return await page(request, host, await attempt(form, make))

    @router.post("/withdraw")
    async def withdraw(request: Request, host: Admin, form: Form) -> Response:
        if not is_confirmed(form):
            which = f"the invitation for {form['label']}" if form["label"] else "this invitation"
            return ask(request, form, questions.UNINVITE, which, SiteLinks(request).to(_PATH))
        outcome = await attempt(form, lambda: invitations.uninvite(host, form["id"]))
        return await page(request, host, outcome)

    return router
