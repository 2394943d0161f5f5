"""`mahjong-server backup` and `restore`."""

import argparse
import asyncio
import os
from collections.abc import Coroutine
from pathlib import Path

from mahjong_server.infra.settings import read_settings
from mahjong_server.infra.startup import StartupError, require_writable
from mahjong_server.infra.storage.migrate import known_revisions
from mahjong_server.ops.backups.archive import ArchiveHeader, BadArchive, read_header
from mahjong_server.ops.backups.backup import back_up, record_backup
from mahjong_server.ops.backups.folders import new_archive_in, prune_around
from mahjong_server.ops.backups.restore import restore


def add_backup_commands(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    saving = commands.add_parser("backup", help="save the whole database, even while serving")
    saving.add_argument("path", metavar="PATH", help="a file, or a folder for timestamped ones")
    saving.add_argument("--keep", type=_count, metavar="N", help="keep the folder's newest N")
    saving.set_defaults(run=_back_up)

    loading = commands.add_parser("restore", help="load a backup into SQLite or Postgres")
    loading.add_argument("file", metavar="FILE", type=Path)
    loading.add_argument("--overwrite", action="store_true", help="replace the data that is there")
    loading.set_defaults(run=_restore)


def _back_up(arguments: argparse.Namespace) -> None:
    url = read_settings().database
    path = Path(arguments.path).expanduser()
    is_folder = os.path.isdir(path) or arguments.path.endswith(("/", os.sep)) or arguments.keep
    if os.path.exists(path) and not os.path.isdir(path):
        if is_folder:
            raise StartupError(f"{path} is a file. Name a folder to keep several backups.")
        _require_replaceable(path)
    file = new_archive_in(path) if is_folder else path
    require_writable(file)
    header = _run(back_up(url, file))
    print(f"Saved {header.rows:,} rows to {file}")
    if header.revision == known_revisions()[0]:  # Or the database has yet to be migrated.
        asyncio.run(record_backup(url, header))
    if arguments.keep:
        try:
            prune_around(file, arguments.keep)
        except OSError as error:
            raise StartupError(f"Cannot remove older backups: {error}.") from error


def _restore(arguments: argparse.Namespace) -> None:
    url = read_settings().database
    header = _run(restore(url, arguments.file.expanduser(), overwrite=arguments.overwrite))
    print(f"Restored {header.rows:,} rows, as they were at {header.created_at}.")
    asyncio.run(record_backup(url, header))  # An archive knows only of the one before it.


def _require_replaceable(file: Path) -> None:
    """Refuses to overwrite a file that is no backup, such as the database itself."""
    refusal = StartupError(f"{file} exists and is not a backup. Choose another name.")
    if not file.is_file():
        raise refusal
    try:
        if file.stat().st_size:
            read_header(file)
    except BadArchive:
        raise refusal from None


def _run(work: Coroutine[None, None, ArchiveHeader]) -> ArchiveHeader:
    try:
        return asyncio.run(work)
    except KeyboardInterrupt:
        raise StartupError("Interrupted.") from None  # A script must not take this for success.


def _count(text: str) -> int:
    if not (text.isdecimal() and int(text) > 0):
        raise argparse.ArgumentTypeError("keep at least 1")
    return int(text)
