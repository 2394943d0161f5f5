"""The boards of records."""

from datetime import date
from typing import Any, get_args

from sqlalchemy import Row, select, true

from mahjong_protocol.records import Record, RecordKind
from mahjong_server.infra.clock import to_datetime
from mahjong_server.infra.storage.schema import players, records, runs
from mahjong_server.results.leaderboards.sources import LeaderboardSource
from mahjong_server.results.leaderboards.totals import ALL_TIME

_ROWS = select(records, players.c.name, runs.c.public_id).select_from(
    records.join(players).join(runs, runs.c.id == records.c.run_id)
)


def records_source(game: str, kind: RecordKind, day: date | None) -> LeaderboardSource:
    """A `day` of `None` is all time."""
    period = day.isoformat() if day else ALL_TIME
    return LeaderboardSource(
        (records.c.sort_key, records.c.reached_at, records.c.player_id),
        {records.c.game: game, records.c.kind: kind, records.c.period: period},
        _ROWS,
        true,
        _record,
    )


def records_sources(game: str, day: date | None) -> list[LeaderboardSource]:
    return [records_source(game, kind, day) for kind in get_args(RecordKind)]


def _record(row: Row[Any], rank: int, percentile: int) -> Record:
    return Record(
        rank=rank,
        name=row.name,
        score=row.sort_key,
        percentile=percentile,
        run_id=row.public_id,
        set_at=to_datetime(row.reached_at),
    )
