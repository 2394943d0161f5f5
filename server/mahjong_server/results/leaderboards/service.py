"""Finding a board by name, and the page of it that was asked for."""

from typing import Literal, Self, TypeAlias

from pydantic import BaseModel, Field, model_validator
from sqlalchemy import ColumnElement, select

from mahjong_protocol.dailies import TODAY
from mahjong_protocol.leaderboards import MAX_PAGE_SIZE, Page, RankedRow
from mahjong_protocol.names import has_control_characters, search_key, sought_name
from mahjong_protocol.problems import Code
from mahjong_server.infra.problems import Problem
from mahjong_server.infra.storage.database import Database
from mahjong_server.infra.storage.schema import players
from mahjong_server.play.dailies.days import parse_day
from mahjong_server.play.dailies.service import DailyService
from mahjong_server.play.games import solo_game
from mahjong_server.players.follows import followed_by
from mahjong_server.players.names import name_holds
from mahjong_server.players.service import Player
from mahjong_server.results.leaderboards.pager import LeaderboardPager
from mahjong_server.results.leaderboards.positions import BoardPosition
from mahjong_server.results.leaderboards.sources import (
    LeaderboardSource,
    daily_source,
    ratings_source,
    totals_source,
)
from mahjong_server.results.leaderboards.totals import ALL_TIME, week_of

Kind: TypeAlias = Literal["daily", "weekly", "all-time", "ratings"]


_FEW = 1_000


class LeaderboardParameters(BaseModel):
    limit: int = Field(50, ge=1, le=MAX_PAGE_SIZE)
    after: str = Field("", description="The `next` of the page above.")
    before: str = Field("", description="The `previous` of the page below.")
    around: str = Field("", description="Centre the page on this name.")
    search: str = Field("", max_length=100, description="Only names that hold this text.")
    following: bool = Field(False, description="Only the asker and those whom they follow.")
    format: Literal["json", "csv"] = Field("json", description="CSV is the whole board.")

    @model_validator(mode="after")
    def _makes_sense(self) -> Self:
        if sum(map(bool, (self.after, self.before, self.around))) > 1:
            raise ValueError("Give only one of after, before and around.")
        if has_control_characters(sought_name(self.around) + sought_name(self.search)):
            raise ValueError("A name cannot hold control characters.")
        return self


class LeaderboardService:
    def __init__(self, database: Database, daily_service: DailyService) -> None:
        self._database = database
        self._daily_service = daily_service

    async def source(self, game_name: str, kind: Kind, day: str = TODAY) -> LeaderboardSource:
        game = solo_game(game_name)
        match kind:
            case "daily":
                return daily_source((await self._daily_service.day(game, day)).id)
            case "weekly":
                within = (
                    (await self._daily_service.today(game)).day if day == TODAY else parse_day(day)
                )
                return totals_source(game.name, week_of(within))
            case "all-time":
                return totals_source(game.name, ALL_TIME)
            case "ratings":
                return ratings_source(game.name)

    async def page(
        self,
        source: LeaderboardSource,
        browsing: LeaderboardParameters,
        viewer: Player | None = None,
    ) -> Page[RankedRow]:
        async with self._database.read() as connection:
            if not (only := _narrowing(browsing, viewer)):
                return await _requested_page(LeaderboardPager(connection, source), browsing)
            some = select(players.c.id).where(*only).limit(_FEW + 1)
            chosen = list(await connection.scalars(some))
            are_few = len(chosen) <= _FEW
            only = [players.c.id.in_(chosen)] if are_few else only
            return await _requested_page(
                LeaderboardPager(connection, source, only, are_few), browsing
            )


async def _requested_page(
    board: LeaderboardPager, browsing: LeaderboardParameters
) -> Page[RankedRow]:
    if browsing.around:
        return await board.around(browsing.around, browsing.limit)
    if browsing.before:
        return await board.before(BoardPosition.from_cursor(browsing.before), browsing.limit)
    after = BoardPosition.from_cursor(browsing.after) if browsing.after else None
    return await board.after(after, browsing.limit)


def _narrowing(browsing: LeaderboardParameters, viewer: Player | None) -> list[ColumnElement[bool]]:
    only: list[ColumnElement[bool]] = []
    if search_key(browsing.search):
        only.append(name_holds(browsing.search))
    if browsing.following:
        if viewer is None:
            raise Problem(Code.UNAUTHORIZED, "Sign in to see the players whom you follow.")
        only.append(followed_by(viewer.id) | (players.c.id == viewer.id))
    return only
