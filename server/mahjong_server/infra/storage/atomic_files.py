"""Files that appear whole or not at all, and that only their owner can read."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

DRAFT_SUFFIX = ".partial"


@contextmanager
def draft_of(file: Path) -> Iterator[Path]:
    """An empty file beside `file`, which takes its place if the block ends well."""
    descriptor, name = tempfile.mkstemp(DRAFT_SUFFIX, f".{file.name}.", file.parent)
    os.close(descriptor)
    draft = Path(name)
    try:
        yield draft
        _flush(draft, os.O_RDWR)
        draft.replace(file)
        with suppress(OSError):  # Windows cannot open a folder.
            _flush(file.parent, os.O_RDONLY)
    finally:
        draft.unlink(missing_ok=True)


def _flush(path: Path, mode: int) -> None:
    descriptor = os.open(path, mode)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
