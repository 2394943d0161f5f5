"""The boards that there are: which rows each holds, and in what order."""

from collections.abc import Callable
from typing import Any, NamedTuple

from sqlalchemy import Column, ColumnElement, Row, Select, Table, select, true

from mahjong_protocol.leaderboards import Entry, Placed, Standing
from mahjong_server.storage.schema import players, ratings, results, runs, totals


class Source(NamedTuple):
    order: tuple[Column[Any], Column[Any], Column[Any]]
    """Columns of one table that make a `Place`. An index on them serves every query."""
    on_board: ColumnElement[bool]
    rows: Select[Any]
    """That table joined to `players`."""
    by_player: ColumnElement[bool]
    """What lets the database start from a player, and not walk the board to find them."""
    entry: Callable[[Row[Any], int, int], Placed]
    """From a row, its rank and its percentile."""


def daily_source(daily_id: int) -> Source:
    return Source(
        (results.c.sort_key, results.c.finished_at, results.c.id),
        (results.c.daily_id == daily_id) & (results.c.status == "ranked"),
        select(results, runs.c.public_id, players.c.name).select_from(
            results.join(runs).join(players)
        ),
        (runs.c.daily_id == daily_id) & runs.c.ranked,
        _entry,
    )


def totals_source(game: str, period: str) -> Source:
    return _per_player(totals, (totals.c.game == game) & (totals.c.period == period))


def ratings_source(game: str) -> Source:
    return _per_player(ratings, ratings.c.game == game)


def _per_player(table: Table, on_board: ColumnElement[bool]) -> Source:
    order = (table.c.sort_key, table.c.reached_at, table.c.player_id)
    return Source(order, on_board, select(table, players.c.name).join(players), true(), _standing)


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
