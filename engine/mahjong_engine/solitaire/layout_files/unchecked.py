"""What the reader of each format gives: boards, as the file has them and not yet checked."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from mahjong_engine.solitaire.layout import Place

CUT_OFF = "It is cut off: the file ends before the layout does."


class UnreadableLayout(Exception):
    """The message is the cause, as a sentence."""


class UncheckedLayout(NamedTuple):
    name: str
    """Empty if the file gives none."""
    places: Iterable[Place]
    """Lazy, so that a huge range costs nothing and a fault in one board spoils no other."""


def grid_places(cells: str, width: int, height: int, depth: int) -> Iterator[Place]:
    """The `1`s among cells that run across, then down, then up through the layers."""
    wanted = width * height * depth
    if len(cells) != wanted:
        sizes = f"{len(cells):,} cells, where {width} by {height} by {depth} makes {wanted:,}."
        raise UnreadableLayout(
            f"{CUT_OFF} It has {sizes}" if len(cells) < wanted else f"It has {sizes}"
        )
    return (
        Place(index % width, index // width % height, index // (width * height))
        for index, cell in enumerate(cells)
        if cell == "1"
    )
