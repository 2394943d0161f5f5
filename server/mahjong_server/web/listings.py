"""One page of any board, as the site lists it."""

from typing import NamedTuple

from fastapi import Request

from mahjong_protocol.leaderboards import Page, RankedRow
from mahjong_protocol.names import name_key
from mahjong_protocol.problems import Code
from mahjong_server.infra.problems import Problem
from mahjong_server.players.follows import MOST_FOLLOWED
from mahjong_server.players.names import unlikeness
from mahjong_server.players.service import Player
from mahjong_server.results.leaderboards.service import LeaderboardParameters, LeaderboardService
from mahjong_server.results.leaderboards.sources import LeaderboardSource
from mahjong_server.web.viewers import viewer_of

_PAGE_SIZE = 25
_AROUND_SIZE = 9  # Few enough that the player in the middle shows without scrolling.


class LeaderboardListing(NamedTuple):
    page: Page[RankedRow]
    asked: LeaderboardParameters
    centred_on: str | None
    """The stored spelling of the name in `around`, if it is on the board."""
    own: RankedRow | None
    """The viewer's row, whichever page it is on."""

    @property
    def narrowing(self) -> dict[str, object]:
        """Whom the reader is looking for, which links to other days and boards carry on."""
        following = self.asked.following and "true"
        return {"search": self.asked.search, "around": self.asked.around, "following": following}


async def listing_of(
    boards: LeaderboardService,
    request: Request,
    source: LeaderboardSource,
    asked: LeaderboardParameters,
) -> LeaderboardListing:
    viewer = viewer_of(request)
    if viewer and asked.following:  # All on one page.
        asked = LeaderboardParameters(following=True).model_copy(
            update={"limit": MOST_FOLLOWED + 1}
        )
    else:
        asked = asked.model_copy(update={"limit": _PAGE_SIZE, "following": False})
    centred = asked.model_copy(update={"limit": _AROUND_SIZE})
    try:
        page = await boards.page(source, centred if asked.around else asked, viewer)
    except Problem as problem:
        if problem.code is not Code.NOT_ON_BOARD:
            raise
        page = await boards.page(source, asked.model_copy(update={"around": ""}))
    named = (e.name for e in page.entries if name_key(e.name) == name_key(asked.around))
    centre = min(named, key=lambda name: unlikeness(name, asked.around), default=None)
    own = await _row_of(boards, viewer, source, page) if viewer else None
    return LeaderboardListing(page, asked, centre, own)


async def _row_of(
    boards: LeaderboardService, player: Player, source: LeaderboardSource, shown: Page[RankedRow]
) -> RankedRow | None:
    if row := next((entry for entry in shown.entries if entry.name == player.name), None):
        return row
    only_them = LeaderboardParameters().model_copy(update={"around": player.name, "limit": 1})
    try:
        return (await boards.page(source, only_them)).entries[0]
    except Problem as problem:
        if problem.code is not Code.NOT_ON_BOARD:
            raise
        return None
