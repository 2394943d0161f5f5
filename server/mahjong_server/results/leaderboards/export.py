"""A whole board as CSV that is safe to open in a spreadsheet."""

import csv
import io
import unicodedata
from collections.abc import AsyncIterator, Iterable

from mahjong_server.infra.storage.database import Database
from mahjong_server.results.leaderboards.pager import LeaderboardPager
from mahjong_server.results.leaderboards.positions import BoardPosition
from mahjong_server.results.leaderboards.sources import LeaderboardSource

_ROWS_PER_READ = 500
_BOM = "\ufeff"  # Without it, Excel reads UTF-8 names as Latin-1.


async def csv_of(database: Database, source: LeaderboardSource) -> AsyncIterator[str]:
    """Read in short transactions, so that a slow download holds nothing."""
    place: BoardPosition | None = None
    total = written = 0
    while True:
        async with database.read() as connection:
            board = LeaderboardPager(connection, source)
            total = total or await board.total()
            rows = await board.below(place, _ROWS_PER_READ)
        entries = [board.entry(row, rank, total) for rank, row in enumerate(rows, written + 1)]
        if not written:
            yield _BOM + _lines([entries[0].model_dump() if entries else ["rank", "name", "score"]])
        if not rows:
            return
        yield _lines(map(_as_text, entry.model_dump().values()) for entry in entries)
        place, written = board.place_of(rows[-1]), written + len(rows)


def _as_text(value: object) -> object:
    """A leading apostrophe stops a spreadsheet from running a name as a formula."""
    is_formula = isinstance(value, str) and unicodedata.normalize("NFKC", value)[:1] in "=+-@"
    return f"'{value}" if is_formula else value


def _lines(rows: Iterable[Iterable[object]]) -> str:
    text = io.StringIO()
    # All text is quoted, or a locale that splits on semicolons could find a formula inside a name.
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(rows)
    return text.getvalue()
