"""Copies a SQLite database before a migration, so that an upgrade can be undone."""

import sqlite3
from contextlib import closing
from pathlib import Path

from mahjong_server.infra.startup import StartupError
from mahjong_server.infra.storage.atomic_files import draft_of


def copy_before_migration(file: Path, revision: str) -> Path:
    """Through SQLite, since a copy of the file would miss what is still in its write-ahead log."""
    copy = file.with_name(f"{file.name}.schema-{revision}")
    try:
        with (
            draft_of(copy) as draft,
            closing(sqlite3.connect(file)) as source,
            closing(sqlite3.connect(draft)) as target,
        ):
            source.backup(target)
    except (OSError, sqlite3.Error) as error:
        raise StartupError(
            f"Cannot copy the database to {copy}, so it was not migrated: {error}. "
            "Make room for the copy, and start again."
        ) from error
    return copy
