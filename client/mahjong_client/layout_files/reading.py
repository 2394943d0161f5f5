"""From a path to the layouts in it that can be played, and the reasons why others cannot."""

import stat
from pathlib import Path
from typing import NamedTuple

from mahjong_client.errors import LocalError
from mahjong_client.layout_files import gnome, kmahjongg, kyodai, mah
from mahjong_client.layout_files.text import decoded, tidied
from mahjong_client.layout_files.unchecked import UncheckedLayout, UnreadableLayout
from mahjong_engine.errors import BadSetup
from mahjong_engine.solitaire.dealing import deal_layout
from mahjong_engine.solitaire.layout import Layout

MAX_FILE_BYTES = 1_000_000
MAX_BOARDS = 200

_FORMATS = (
    (kmahjongg.OPENING, kmahjongg.boards),
    (kyodai.OPENING, kyodai.boards),
    (gnome.OPENING, gnome.boards),
    (mah.OPENING, mah.boards),
)


class LayoutFile(NamedTuple):
    layouts: list[Layout]
    """Never empty. Each can be cleared."""
    refusals: list[str]
    """A message for each board that is left out."""


def read_layout_file(path: Path) -> LayoutFile:
    """Raises `LocalError` unless at least one board can be played."""
    try:
        boards = _boards_in(decoded(_content_of(path)))
    except OSError as error:
        raise LocalError(f"Cannot read {path}: {error.strerror}.") from error
    except UnreadableLayout as cause:
        raise LocalError(f"{path} is refused. {cause}") from None
    layouts, refusals = [], []
    for number, board in enumerate(boards, 1):
        unnamed = f"Board {number}" if len(boards) > 1 else tidied(path.stem) or "Board"
        name = tidied(board.name) or unnamed
        try:
            layout = Layout.of(name, board.places)
            deal_layout(layout, "trial")
        except (UnreadableLayout, BadSetup) as cause:
            refusals.append(f'{path}: "{name}" is refused. {cause}')
        else:
            layouts.append(layout)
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
        content = file.read(MAX_FILE_BYTES + 1)
    if len(content) > MAX_FILE_BYTES:
        raise UnreadableLayout(
            f"It is over {MAX_FILE_BYTES:,} bytes, which is too large for layouts."
        )
    return content


def _boards_in(text: str) -> list[UncheckedLayout]:
    read = next((read for opening, read in _FORMATS if opening.match(text)), None)
    if read is None:
        raise UnreadableLayout(
            "It is not a layout file of KMahjongg, Kyodai, GNOME Mahjongg or Mah."
        )
    boards = read(text)
    if len(boards) > MAX_BOARDS:
        raise UnreadableLayout(f"It holds {len(boards):,} boards, and the limit is {MAX_BOARDS}.")
    return boards
