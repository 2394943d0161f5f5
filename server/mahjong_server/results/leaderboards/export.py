"""A whole board as CSV that is safe to open in a spreadsheet."""

import csv
import io
import unicodedata
from collections.abc import AsyncIterator, Callable, Iterable, Sequence
from typing import NamedTuple

from mahjong_protocol.leaderboards import RankedRow
from mahjong_server.infra.storage.database import Database
from mahjong_server.infra.turns import let_others_run
from mahjong_server.results.leaderboards.pager import LeaderboardPager
from mahjong_server.results.leaderboards.positions import BoardPosition
from mahjong_server.results.leaderboards.sources import LeaderboardSource

_ROWS_PER_READ = 250
_BOM = "\ufeff"  # Without it, Excel reads UTF-8 names as Latin-1.


class Columns(NamedTuple):
    headings: Sequence[str]
    cells: Callable[[RankedRow], Iterable[object]]


async def csv_of(
    database: Database, source: LeaderboardSource, columns: Columns | None = None
) -> AsyncIterator[str]:
    """Read in short transactions, so that a slow download holds nothing."""
    place: BoardPosition | None = None
    total = written = 0
    while True:
        async with database.read() as connection:
            board = LeaderboardPager(connection, source)
            total = total or await board.total()
            rows = await board.below(place, _ROWS_PER_READ)
        entries = [board.entry(row, rank, total) for rank, row in enumerate(rows, written + 1)]
        columns = columns or _fields_of(entries)
        if not written:
            yield _BOM + _lines([columns.headings])
        if not rows:
            return
        await let_others_run()
        yield _lines(map(_as_text, columns.cells(entry)) for entry in entries)
        place, written = board.place_of(rows[-1]), written + len(rows)


def csv_file(headings: Sequence[str], rows: Iterable[Iterable[object]]) -> str:
    """For a table that is short enough to make in one piece."""
    return _BOM + _lines([headings, *(map(_as_text, row) for row in rows)])


def _fields_of(entries: Sequence[RankedRow]) -> Columns:
    """The API's own names and values."""
    names = list(entries[0].model_dump()) if entries else ["rank", "name", "score"]
    return Columns(names, lambda entry: entry.model_dump().values())


def _as_text(value: object) -> object:
    """A leading apostrophe stops a spreadsheet from running a name as a formula."""
    is_formula = isinstance(value, str) and unicodedata.normalize("NFKC", value)[:1] in "=+-@"
    return f"'{value}" if is_formula else value


def _lines(rows: Iterable[Iterable[object]]) -> str:
    text = io.StringIO()
    # All text is quoted, or a locale that splits on semicolons could find a formula inside a name.
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(rows)
    return text.getvalue()
