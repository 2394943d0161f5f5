"""The boards that there are: which rows each holds, and in what order."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple, TypeAlias

from sqlalchemy import Column, ColumnElement, Row, Select, Table, and_, select, true

from mahjong_protocol.leaderboards import Entry, RankedRow, Standing
from mahjong_server.infra.storage.schema import players, ratings, results, runs, totals

Order: TypeAlias = tuple[Column[Any], Column[Any], Column[Any]]

_DAILY_ROWS = select(results, runs.c.public_id, players.c.name).select_from(
    results.join(runs).join(players)
)


class LeaderboardSource(NamedTuple):
    order: Order
    """Columns of one table that make a `Place`. An index on them serves every query."""
    which: Mapping[Column[Any], object]
    """The values that put a row of that table on this board."""
    rows: Select[Any]
    """That table joined to `players`."""
    by_player: Callable[[], ColumnElement[bool]]
    """What lets the database start from a player, and not walk the board to find them."""
    entry: Callable[[Row[Any], int, int], RankedRow]
    """From a row, its rank and its percentile."""

    @property
    def name(self) -> str:
        """As the triggers that count its buckets spell it."""
        return " ".join(map(str, [self.order[0].table.name, *self.which.values()]))

    @property
    def on_board(self) -> ColumnElement[bool]:
        return and_(*(column == value for column, value in self.which.items()))


def daily_source(daily_id: int) -> LeaderboardSource:
    return LeaderboardSource(
        (results.c.sort_key, results.c.finished_at, results.c.id),
        {results.c.daily_id: daily_id, results.c.status: "ranked"},
        _DAILY_ROWS,
        lambda: (runs.c.daily_id == daily_id) & runs.c.ranked,
        _entry,
    )


def totals_source(game: str, period: str) -> LeaderboardSource:
    return per_player_source(totals, _standing, game=game, period=period)


def ratings_source(game: str) -> LeaderboardSource:
    return per_player_source(ratings, _standing, game=game)


def per_player_source(
    table: Table, entry: Callable[[Row[Any], int, int], RankedRow], **which: object
) -> LeaderboardSource:
    return LeaderboardSource(
        (table.c.sort_key, table.c.reached_at, table.c.player_id),
        {table.c[name]: value for name, value in which.items()},
        select(table, players.c.name).join(players),
        true,
        entry,
    )


def _entry(row: Row[Any], rank: int, percentile: int) -> Entry:
    return Entry(
        rank=rank,
        name=row.name,
        score=row.score,
        percentile=percentile,
        run_id=row.public_id,
        ended=row.ended,
        elapsed_ms=row.elapsed_ms,
        **row.details,
    )


def _standing(row: Row[Any], rank: int, percentile: int) -> Standing:
    return Standing(
        rank=rank, name=row.name, score=-row.sort_key, percentile=percentile, played=row.played
    )
