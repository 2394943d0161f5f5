"""From a path to the layouts in it that can be played, and the reasons why others cannot."""

import stat
from pathlib import Path
from typing import NamedTuple

from mahjong_client.errors import LocalError
from mahjong_engine.solitaire.layout import Layout
from mahjong_engine.solitaire.layout_files.reading import (
    MAX_FILE_BYTES,
    RefusedBoard,
    after_trial_deal,
    boards_in,
)
from mahjong_engine.solitaire.layout_files.unchecked import UnreadableLayout


class LayoutFile(NamedTuple):
    layouts: list[Layout]
    """Never empty. Each can be cleared."""
    refusals: list[str]
    """A message for each board that is left out."""


def read_layout_file(path: Path) -> LayoutFile:
    """Raises `LocalError` unless at least one board can be played."""
    try:
        boards = [after_trial_deal(board) for board in boards_in(_content_of(path), path.stem)]
    except OSError as error:
        raise LocalError(f"Cannot read {path}: {error.strerror}.") from error
    except UnreadableLayout as cause:
        raise LocalError(f"{path} is refused. {cause}") from None
    layouts = [board for board in boards if isinstance(board, Layout)]
    refusals = [f"{path}: {board}" for board in boards if isinstance(board, RefusedBoard)]
    if not layouts:
        raise LocalError("\n".join(refusals))
    return LayoutFile(layouts, refusals)


def _content_of(path: Path) -> bytes:
    mode = path.stat().st_mode
    if stat.S_ISDIR(mode):
        raise UnreadableLayout("It is a folder. Choose a layout file in it.")
    if not stat.S_ISREG(mode):  # Opening a pipe could wait for ever.
        raise UnreadableLayout("It is not an ordinary file.")
    with path.open("rb") as file:
        return file.read(MAX_FILE_BYTES + 1)
