"""Profiles and follows. Names go in the query, since one may hold a slash or be two dots."""

from typing import Annotated

from fastapi import APIRouter, Query

from mahjong_protocol.profiles import Profile
from mahjong_server.play.dailies.days import parse_day
from mahjong_server.players.bearer import Member, Visitor
from mahjong_server.players.follows import FollowService
from mahjong_server.results.profiles.service import ProfileService


def profile_routes(profiles: ProfileService, following: FollowService) -> APIRouter:
    router = APIRouter(tags=["Profiles"])

    @router.get("/profiles/{game}")
    async def get_profile(
        game: str,
        name: str,
        viewer: Visitor,
        limit: Annotated[int, Query(ge=0, le=100)] = 30,
        before: str | None = None,
    ) -> Profile:
        """A player's history, bests, streaks and rating."""
        return await profiles.of(game, name, viewer, limit, parse_day(before) if before else None)

    @router.get("/me/follows")
    async def list_follows(player: Member) -> list[str]:
        """The names of those whom the player follows."""
        return await following.names(player)

    @router.put("/me/follows", status_code=204)
    async def follow(name: str, player: Member) -> None:
        await following.follow(player, name)

    @router.delete("/me/follows", status_code=204)
    async def unfollow(name: str, player: Member) -> None:
        await following.unfollow(player, name)

    return router
