"""Which board is being looked at, and fetching it. It draws nothing."""

from datetime import date
from typing import NamedTuple, Self

from mahjong_client.api import Client, Daily, Entry, Refused, Standing
from mahjong_client.api.client import Browsing
from mahjong_client.boards import Board, BoardPage
from mahjong_protocol.problems import Code

ROWS = 10
_DAYS_PER_REQUEST = 400


class Days(NamedTuple):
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

    def beside(self, board: Board, step: int) -> Board | None:
        """The nearest later day or week, or with a negative `step` the nearest earlier one."""
        for day in sorted(self.dealt, reverse=step < 0):
            other = board._replace(day=day)
            if (other.first_day - board.first_day).days * step > 0:
                return other
        return None


class Query(NamedTuple):
    board: Board
    search: str = ""
    following: bool = False
    after: str | None = None
    before: str | None = None
    around_me: bool = False

    def from_the_top(self) -> "Query":
        return Query(self.board, self.search, self.following)


class Found(NamedTuple):
    query: Query
    page: BoardPage
    own: Entry | Standing | None
    """The player's own row, wherever on the board it is."""

    @classmethod
    def fetch(cls, client: Client, query: Query, own_name: str) -> Self:
        own = _own_row(client, query.board, own_name)
        browsing = Browsing(
            limit=ROWS,
            search=query.search,
            following=query.following,
            after=query.after,
            before=query.before,
            around=own_name if query.around_me and own else None,
        )
        page = query.board.page(client, **browsing)
        if query.after and not page.entries:  # All who were on it have since been unfollowed.
            return cls.fetch(client, query.from_the_top(), own_name)
        return cls(query, page, own)


def _own_row(client: Client, board: Board, name: str) -> Entry | Standing | None:
    try:
        return board.page(client, around=name, limit=1).entries[0]
    except Refused as refusal:
        if refusal.code != Code.NOT_ON_BOARD:
            raise
        return None
