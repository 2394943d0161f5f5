"""A folder of timestamped archives, of which only the newest are kept."""

import re
import time
from datetime import UTC, datetime
from pathlib import Path

from mahjong_server.infra.storage.atomic_files import DRAFT_SUFFIX

_OWN_NAME = re.compile(r"mahjong-race-\d{8}T\d{6}\.\d{6}Z\.jsonl\.gz")
_ABANDONED_AFTER_S = 24 * 3600


def new_archive_in(folder: Path) -> Path:
    return folder / f"mahjong-race-{datetime.now(UTC):%Y%m%dT%H%M%S.%f}Z.jsonl.gz"


def prune_around(newest: Path, keep: int) -> None:
    """`newest` stays whatever its name, in case the clock has been set back."""
    folder = newest.parent
    others = [file for file in folder.iterdir() if _OWN_NAME.fullmatch(file.name)]
    others.remove(newest)
    for file in sorted(others, reverse=True)[keep - 1 :]:
        file.unlink(missing_ok=True)
    for draft in folder.glob(f".mahjong-race-*{DRAFT_SUFFIX}"):  # Left by a backup that was killed.
        if time.time() - draft.stat().st_mtime > _ABANDONED_AFTER_S:
            draft.unlink(missing_ok=True)
