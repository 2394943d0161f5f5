"""The backup format: gzipped JSON lines. Version 1 must open for ever: see docs/formats.md."""

import gzip
import json
import zlib
from collections.abc import Iterable, Iterator, Sequence
from hashlib import sha256
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple

from pydantic import BaseModel, ValidationError

FORMAT = "mahjong-race-backup"
VERSION = 1
_LONGEST_LINE = 16 * 2**20
_CUT_OFF = "It is cut off. Copy it again, or use an earlier backup."
_ALTERED = "It is damaged, or was altered after it was made. Use another copy."
_NOT_A_BACKUP = "It is not a file made by `mahjong-server backup`."

_to_json = json.JSONEncoder(separators=(",", ":")).encode


class BadArchive(Exception):
    """The message says why the file is refused."""


class ArchiveHeader(BaseModel):
    format: str = FORMAT
    version: int = VERSION
    revision: str
    release: str
    created_at: str
    rows: int


class TableHeading(BaseModel):
    """The rows that follow are this table's."""

    table: str
    columns: list[str]


class RowBatch(NamedTuple):
    heading: TableHeading
    rows: Sequence[Sequence[Any]]


def write_archive(file: Path, header: ArchiveHeader, batches: Iterable[RowBatch]) -> None:
    digest = sha256()
    # Level 3 takes a fraction of the default's time from a server that is serving.
    with file.open("wb") as raw, gzip.GzipFile("", "wb", 3, raw) as packed:
        for records in chain([[header.model_dump()]], _records_of(batches)):
            lines = "".join(f"{_to_json(record)}\n" for record in records).encode()
            digest.update(lines)
            packed.write(lines)
        packed.write(f"{_to_json({'sha256': digest.hexdigest()})}\n".encode())


def read_header(file: Path) -> ArchiveHeader:
    try:
        fields = json.loads(next(_lines(file), b""))
    except (ValueError, RecursionError):
        raise BadArchive(_NOT_A_BACKUP) from None
    if not isinstance(fields, dict) or fields.get("format") != FORMAT:
        raise BadArchive(_NOT_A_BACKUP)
    if fields.get("version") != VERSION:
        raise BadArchive(
            f"It is from a newer release (format {fields.get('version')}). Upgrade Mahjong Race."
        )
    try:
        return ArchiveHeader.model_validate(fields)
    except ValidationError:
        raise BadArchive(_ALTERED) from None


def checked_lines(file: Path) -> Iterator[bytes]:
    """Those between header and digest. Only their end shows that the file is whole."""
    lines = _lines(file)
    digest = sha256(next(lines, b""))
    for line in lines:
        if line.startswith(b'{"sha256":') and line.endswith(b"\n"):
            if digest.hexdigest().encode() not in line or next(lines, None):
                raise BadArchive(_ALTERED)
            return
        digest.update(line)
        yield line
    raise BadArchive(_CUT_OFF)


def read_batches(file: Path, size: int) -> Iterator[RowBatch]:
    heading: TableHeading | None = None
    rows: list[list[Any]] = []
    for line in checked_lines(file):
        is_row = line.startswith(b"[")
        if heading and (len(rows) == size or not is_row):
            yield RowBatch(heading, rows)
            rows = []
        try:
            if heading and is_row:
                rows.append(json.loads(line))
            else:
                heading = TableHeading.model_validate_json(line)
        except (ValueError, RecursionError):
            raise BadArchive(_ALTERED) from None
    if heading:
        yield RowBatch(heading, rows)


def _records_of(batches: Iterable[RowBatch]) -> Iterator[Sequence[object]]:
    heading = None
    for batch in batches:
        if batch.heading != heading:
            heading = batch.heading
            yield [heading.model_dump()]
        yield batch.rows


def _lines(file: Path) -> Iterator[bytes]:
    try:
        with file.open("rb") as raw:
            # Some browsers unpack what they download.
            source = gzip.GzipFile(fileobj=raw) if raw.peek(2).startswith(b"\x1f\x8b") else raw
            while line := source.readline(_LONGEST_LINE):
                yield line
    except EOFError:
        raise BadArchive(_CUT_OFF) from None
    except (gzip.BadGzipFile, zlib.error):
        raise BadArchive(_ALTERED) from None
    except OSError as error:
        raise BadArchive(f"{error.strerror}.") from error
