"""Choosing a solitaire table: a built-in layout and a number, a file, or a past day."""

from datetime import date
from http import HTTPStatus
from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from fastapi.responses import RedirectResponse

from mahjong_art import solitaire_words
from mahjong_engine.registry import SOLO_GAMES
from mahjong_engine.solitaire.catalogue import any_number, layout_named, seed_for, typed_deal
from mahjong_engine.solitaire.classics import CLASSICS, TURTLE
from mahjong_engine.solitaire.game import Solitaire
from mahjong_engine.solitaire.layout_files.reading import MAX_BOARDS, MAX_FILE_BYTES, TOO_LARGE
from mahjong_engine.solitaire.shapes import SHAPES
from mahjong_protocol.problems import Code
from mahjong_server.infra.clock import Clock
from mahjong_server.infra.problems import Problem
from mahjong_server.play.dailies.service import DailyService
from mahjong_server.web.links import SiteLinks
from mahjong_server.web.rendering import render
from mahjong_server.web.responses import SiteRouter

_PLAY = f"/play/{Solitaire.name}"
_DAYS_LISTED = 14

Typed = Annotated[str, Query(max_length=100)]


def solitaire_pages(daily_service: DailyService, clock: Clock) -> APIRouter:
    router = SiteRouter()

    async def picker(
        request: Request, before: date | None = None, mistyped: str | None = None
    ) -> Response:
        game, now = SOLO_GAMES[Solitaire.name], clock()
        days = await daily_service.days(game, _DAYS_LISTED, before)
        return render(
            request,
            "solitaire_layouts.html",
            HTTPStatus.OK if mistyped is None else HTTPStatus.UNPROCESSABLE_ENTITY,
            game=game.name,
            classics=CLASSICS,
            shapes=SHAPES,
            days=[dealt.public(now) for dealt in days if dealt.is_revealed(now)],
            mistyped=mistyped,
            words=solitaire_words,
            most_bytes=MAX_FILE_BYTES,
            most_boards=MAX_BOARDS,
            too_large=TOO_LARGE,
        )

    @router.get(f"{_PLAY}/layouts")
    async def layouts(request: Request, before: date | None = None) -> Response:
        return await picker(request, before)

    @router.get(f"{_PLAY}/deal")
    async def deal(request: Request, layout: Typed = TURTLE.slug, number: Typed = "") -> Response:
        if (chosen := layout_named(layout)) is None:
            raise Problem(Code.NOT_FOUND, "There is no such layout.")
        numbered = typed_deal(number, chosen) if number.strip() else (chosen, any_number())
        if numbered is None:
            return await picker(request, mistyped=number)
        address = SiteLinks(request).to(_PLAY, seed=seed_for(*numbered))
        return RedirectResponse(address, HTTPStatus.SEE_OTHER)

    return router
