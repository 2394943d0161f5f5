"""A board as CSV, with the headings and the figures that its page shows."""

from collections.abc import Callable, Mapping

from fastapi.responses import StreamingResponse

from mahjong_art.formatting import clock_text
from mahjong_art.record_words import FIGURE_HEADINGS
from mahjong_art.scorecards import SCORECARDS
from mahjong_protocol.leaderboards import Entry, RankedRow
from mahjong_protocol.records import Record, RecordKind
from mahjong_server.infra.storage.database import Database
from mahjong_server.results.leaderboards.export import Columns, csv_of
from mahjong_server.results.leaderboards.sources import LeaderboardSource
from mahjong_server.web.links import SiteLinks
from mahjong_server.web.responses import SAFETY_HEADERS

_ENDINGS = {"played": "Played out", "resigned": "Resigned", "expired": "Out of time"}


def daily_columns(game: str, links: SiteLinks) -> Columns:
    scorecard = SCORECARDS[game]

    def cells(entry: RankedRow) -> list[object]:
        assert isinstance(entry, Entry)
        figures = scorecard.columns(entry.elapsed_ms, entry.details)
        replay = links.in_full(links.run(entry.run_id))
        score = entry.score if entry.ended == "played" else None
        return [*figures, score, replay, _ENDINGS[entry.ended]]

    return _after_the_player([*scorecard.headings, "Score", "Replay", "Ended"], cells)


def record_columns(kind: RecordKind, links: SiteLinks) -> Columns:
    def cells(record: RankedRow) -> list[object]:
        assert isinstance(record, Record)
        return [clock_text(record.score), links.in_full(links.run(record.run_id))]

    return _after_the_player([FIGURE_HEADINGS[kind], "Replay"], cells)


def standing_columns(fields: Mapping[str, str]) -> Columns:
    """`fields` has, for each heading, the field of an entry that goes under it."""
    return _after_the_player(list(fields), lambda row: [getattr(row, f) for f in fields.values()])


def csv_download(
    database: Database, source: LeaderboardSource, columns: Columns, name: str
) -> StreamingResponse:
    saving = {"Content-Disposition": f'attachment; filename="{name}.csv"'}
    lines = csv_of(database, source, columns)
    return StreamingResponse(lines, 200, SAFETY_HEADERS | saving, "text/csv")


def _after_the_player(headings: list[str], cells: Callable[[RankedRow], list[object]]) -> Columns:
    return Columns(
        ["Rank", "Player", "Ahead of", *headings],
        lambda row: [row.rank, row.name, f"{row.percentile}%", *cells(row)],
    )
