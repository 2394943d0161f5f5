"""From a file's bytes to its layouts, and the reasons why any of its boards cannot be played."""

from typing import NamedTuple

from mahjong_engine.errors import BadSetup
from mahjong_engine.solitaire.dealing import deal_layout
from mahjong_engine.solitaire.layout import Layout
from mahjong_engine.solitaire.layout_files import gnome, kmahjongg, kyodai, mah
from mahjong_engine.solitaire.layout_files.text import decoded, tidied
from mahjong_engine.solitaire.layout_files.unchecked import UncheckedLayout, UnreadableLayout

MAX_FILE_BYTES = 1_000_000
MAX_BOARDS = 200
TOO_LARGE = f"It is over {MAX_FILE_BYTES:,} bytes, which is too large for layouts."

_FORMATS = (
    (kmahjongg.OPENING, kmahjongg.boards),
    (kyodai.OPENING, kyodai.boards),
    (gnome.OPENING, gnome.boards),
    (mah.OPENING, mah.boards),
)


class RefusedBoard(NamedTuple):
    name: str
    cause: str

    def __str__(self) -> str:
        return f'"{self.name}" is refused. {self.cause}'


def boards_in(content: bytes, file_stem: str) -> list[Layout | RefusedBoard]:
    """Each board, not yet known to be clearable. Raises `UnreadableLayout` for the whole file."""
    if len(content) > MAX_FILE_BYTES:
        raise UnreadableLayout(TOO_LARGE)
    unchecked = _unchecked_boards(decoded(content))
    boards: list[Layout | RefusedBoard] = []
    for number, board in enumerate(unchecked, 1):
        unnamed = f"Board {number}" if len(unchecked) > 1 else tidied(file_stem) or "Board"
        name = tidied(board.name) or unnamed
        try:
            boards.append(Layout.of(name, board.places))
        except (UnreadableLayout, BadSetup) as cause:
            boards.append(RefusedBoard(name, str(cause)))
    return boards


def after_trial_deal(board: Layout | RefusedBoard) -> Layout | RefusedBoard:
    """Refuses a layout that cannot be cleared. The search can take most of a second."""
    if isinstance(board, Layout):
        try:
            deal_layout(board, "trial")
        except BadSetup as cause:
            return RefusedBoard(board.name, str(cause))
    return board


def _unchecked_boards(text: str) -> list[UncheckedLayout]:
    read = next((read for opening, read in _FORMATS if opening.match(text)), None)
    if read is None:
        raise UnreadableLayout(
            "It is not a layout file of KMahjongg, Kyodai, GNOME Mahjongg or Mah."
        )
    boards = read(text)
    if len(boards) > MAX_BOARDS:
        raise UnreadableLayout(f"It holds {len(boards):,} boards, and the limit is {MAX_BOARDS}.")
    return boards
