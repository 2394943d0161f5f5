"""QR codes of this site's own addresses."""

from typing import Annotated

from fastapi import APIRouter, Header, Query, Request, Response

from mahjong_art.qr_codes import qr_svg
from mahjong_protocol.problems import Code
from mahjong_server.infra.problems import Problem
from mahjong_server.infra.turns import in_thread
from mahjong_server.web.links import SiteLinks
from mahjong_server.web.responses import SAFETY_HEADERS, SiteRouter

_LONGEST_ADDRESS = 500


def qr_routes() -> APIRouter:
    router = SiteRouter()

    @router.get("/qr.svg")
    async def qr_image(
        request: Request,
        path: Annotated[str, Query(pattern=r"^/[!-~]*$")],
        fragment: Annotated[str, Header(pattern=r"^[!-~]*$")] = "",
    ) -> Response:
        """Takes only a path, so that nobody can have this site vouch for another.

        A secret goes in the header `Fragment`, which stays out of logs.
        """
        address = SiteLinks(request).in_full() + path + (fragment and f"#{fragment}")
        if len(address) > _LONGEST_ADDRESS:
            raise Problem(Code.INVALID_REQUEST, "That address is too long for a QR code.")
        headers = SAFETY_HEADERS | {
            "Cache-Control": "no-store" if fragment else "private, max-age=3600"
        }
        image = await in_thread(qr_svg, address)
        return Response(image, 200, headers, "image/svg+xml")

    return router
