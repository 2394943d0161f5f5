"""The boards of records."""

from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse

from mahjong_art import record_words
from mahjong_protocol.records import RecordKind, RecordPeriod
from mahjong_server.infra.storage.database import Database
from mahjong_server.results.leaderboards.routes import Asked
from mahjong_server.results.leaderboards.service import LeaderboardService
from mahjong_server.results.records.service import RecordService
from mahjong_server.web.board_csv import csv_download, record_columns
from mahjong_server.web.chosen_game import RecordGame
from mahjong_server.web.links import SiteLinks
from mahjong_server.web.listings import listing_of
from mahjong_server.web.rendering import render
from mahjong_server.web.responses import SiteRouter


def record_pages(
    database: Database, boards: LeaderboardService, records: RecordService
) -> APIRouter:
    router = SiteRouter()

    @router.get("/records")
    async def first_board(request: Request, game: RecordGame) -> Response:
        link = SiteLinks(request).in_game("/records/single/today", game)
        return RedirectResponse(link, 303)

    @router.get("/records/{kind}/{period}")
    async def board(
        request: Request, kind: RecordKind, period: RecordPeriod, asked: Asked, game: RecordGame
    ) -> Response:
        source = records.source(game, kind, period)
        if asked.format == "csv":
            columns = record_columns(kind, SiteLinks(request))
            return csv_download(database, source, columns, f"{game}-{kind}-{period}")
        listing = await listing_of(boards, request, source, asked)
        shown = {"kind": kind, "period": period, "words": record_words}
        return render(request, "records.html", 200, game=game, listing=listing, **shown)

    return router
