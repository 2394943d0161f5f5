from typing import Annotated

from fastapi import APIRouter, Query

from mahjong_protocol.leaderboards import MAX_PAGE_SIZE, Leaderboard
from mahjong_protocol.names import has_control_characters
from mahjong_protocol.problems import Code
from mahjong_server.dailies.dealer import Dealer
from mahjong_server.games import solo_game
from mahjong_server.leaderboards.daily import DailyBoard, Place
from mahjong_server.problems import Problem
from mahjong_server.storage.database import Database


def leaderboard_routes(database: Database, dealer: Dealer) -> APIRouter:
    router = APIRouter(tags=["Leaderboards"])

    @router.get("/leaderboards/{game}/daily/{day}")
    async def daily_leaderboard(
        game: str,
        day: str,
        limit: Annotated[int, Query(ge=1, le=MAX_PAGE_SIZE)] = 50,
        after: str = "",
        before: str = "",
        around: str = "",
    ) -> Leaderboard:
        """The top of a day's board, the page `after` or `before` another, or `around` a name."""
        if sum(map(bool, (after, before, around))) > 1:
            raise Problem(Code.INVALID_REQUEST, "Give only one of after, before and around.")
        if has_control_characters(around):
            raise Problem(Code.INVALID_REQUEST, "A name cannot hold control characters.")
        dealt = await dealer.day(solo_game(game), day)
        async with database.read() as connection:
            board = DailyBoard(connection, dealt.id)
            if around:
                return await board.around(around, limit)
            if after:
                return await board.after(Place.from_cursor(after), limit)
            if before:
                return await board.before(Place.from_cursor(before), limit)
            return await board.top(limit)

    return router
