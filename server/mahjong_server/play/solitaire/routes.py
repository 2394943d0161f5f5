from typing import Annotated

from fastapi import APIRouter, Query, Request

from mahjong_protocol.practice import Position
from mahjong_protocol.solitaire import (
    SolitaireAdvice,
    SolitaireDeal,
    SolitaireDealRequest,
    SolitaireLayouts,
    SolitaireShuffle,
)
from mahjong_server.infra import limits
from mahjong_server.infra.rate_limits import RateLimits, asker_of
from mahjong_server.play.solitaire.help import SolitaireHelp
from mahjong_server.play.solitaire.layouts import OwnLayouts
from mahjong_server.players.bearer import Visitor

_FILE = {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}}


def solitaire_routes(solver: SolitaireHelp, layouts: OwnLayouts, rates: RateLimits) -> APIRouter:
    router = APIRouter(prefix="/solitaire", tags=["Solitaire"])

    @router.post("/hints")
    async def get_advice(body: Position, viewer: Visitor, request: Request) -> SolitaireAdvice:
        """A safe pair, or the way back. On a daily not yet revealed, make the move `hint` first."""
        await rates.spend("hints", asker_of(request), limits.HINTS_PER_HOUR)
        return await solver.hint(body, viewer)

    @router.post("/shuffles")
    async def get_shuffle(body: Position, viewer: Visitor, request: Request) -> SolitaireShuffle:
        """A shuffle after which the table can be cleared. It costs nothing until it is played."""
        await rates.spend("hints", asker_of(request), limits.HINTS_PER_HOUR)
        return await solver.shuffle(body, viewer)

    @router.post("/layouts", openapi_extra={"requestBody": {"required": True, "content": _FILE}})
    async def read_layouts(
        request: Request, name: Annotated[str, Query(max_length=255)] = ""
    ) -> SolitaireLayouts:
        """The boards of a layout file, which is the body. `name` is the file's. None is stored."""
        await rates.spend("layout files", asker_of(request), limits.LAYOUT_FILES_PER_HOUR)
        return await layouts.read(await request.body(), name)

    @router.post("/deals")
    async def deal_layout(body: SolitaireDealRequest, request: Request) -> SolitaireDeal:
        """A numbered deal on any layout, to practise on. Nothing is stored."""
        await rates.spend("own deals", asker_of(request), limits.OWN_DEALS_PER_HOUR)
        return await layouts.deal(body)

    return router
