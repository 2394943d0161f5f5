"""Fetches a leaderboard's pages and the days that can be chosen. It draws nothing."""

from datetime import date
from typing import NamedTuple, Self

from mahjong_client.api import Client, Daily, Refused
from mahjong_client.api.client import PageOptions
from mahjong_client.leaderboards import LeaderboardChoice, LeaderboardPage, LeaderboardRow
from mahjong_protocol.problems import Code

ROWS = 10
_DAYS_PER_REQUEST = 400


class AvailableDays(NamedTuple):
    """Every day that the server has dealt. One that was switched off leaves gaps."""

    dealt: dict[date, Daily]

    @classmethod
    def fetch(cls, client: Client, game: str) -> Self:
        dealt: dict[date, Daily] = {}
        while True:
            before = min(dealt, default=None)
            dailies = client.dailies(before=before, limit=_DAYS_PER_REQUEST, game=game)
            dealt |= {daily.date: daily for daily in dailies}
            if len(dailies) < _DAYS_PER_REQUEST:
                return cls(dealt)

    @property
    def today(self) -> date:
        return max(self.dealt)

    def beside(self, leaderboard: LeaderboardChoice, step: int) -> LeaderboardChoice | None:
        """The nearest later day or week, or with a negative `step` the nearest earlier one."""
        for day in sorted(self.dealt, reverse=step < 0):
            other = leaderboard._replace(day=day)
            if (other.first_day - leaderboard.first_day).days * step > 0:
                return other
        return None


class LeaderboardQuery(NamedTuple):
    """A leaderboard, its filters and the page wanted."""

    leaderboard: LeaderboardChoice
    search: str = ""
    following: bool = False
    after: str | None = None
    before: str | None = None
    around_me: bool = False

    def from_the_top(self) -> "LeaderboardQuery":
        return LeaderboardQuery(self.leaderboard, self.search, self.following)


class FetchedLeaderboard(NamedTuple):
    query: LeaderboardQuery
    page: LeaderboardPage
    own: LeaderboardRow | None
    """The player's own row, wherever on the board it is."""

    @classmethod
    def fetch(cls, client: Client, query: LeaderboardQuery, own_name: str) -> Self:
        own = _own_row(client, query.leaderboard, own_name)
        browsing = PageOptions(
            limit=ROWS,
            search=query.search,
            following=query.following,
            after=query.after,
            before=query.before,
            around=own_name if query.around_me and own else None,
        )
        page = query.leaderboard.page(client, **browsing)
        if query.after and not page.entries:  # All who were on it have since been unfollowed.
            return cls.fetch(client, query.from_the_top(), own_name)
        return cls(query, page, own)


def _own_row(client: Client, leaderboard: LeaderboardChoice, name: str) -> LeaderboardRow | None:
    try:
        return leaderboard.page(client, around=name, limit=1).entries[0]
    except Refused as refusal:
        if refusal.code != Code.NOT_ON_BOARD:
            raise
        return None
