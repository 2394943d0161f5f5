"""Kyodai's `.lay`: a version, a title, and a digit for each cell of a grid of fixed size."""

import re

from mahjong_engine.solitaire.layout_files.text import tidied
from mahjong_engine.solitaire.layout_files.unchecked import (
    CUT_OFF,
    UncheckedLayout,
    UnreadableLayout,
    grid_places,
)

OPENING = re.compile(r"\s*Kyodai\b", re.IGNORECASE)

_WIDTH, _HEIGHT, _DEPTH = 34, 20, 5


def boards(text: str) -> list[UncheckedLayout]:
    lines = text.lstrip().split("\n", 2)
    if len(lines) < 3:
        raise UnreadableLayout(CUT_OFF)
    header, title, grid = lines
    version = OPENING.sub("", header, count=1).strip()
    if version not in ("3.0", "6.0"):
        raise UnreadableLayout(f'It is Kyodai version "{tidied(version)}", not 3.0 or 6.0.')
    cells = "".join(grid.split())
    if stray := re.search("[^0-9]", cells):
        raise UnreadableLayout(f"Its grid holds {stray[0]!r}, where only digits belong.")
    # The title is `Name[ by Author][ :: Category]`.
    name = " ".join(title.partition("::")[0].split()).rsplit(" by ", 1)[0]
    return [UncheckedLayout(name, grid_places(cells, _WIDTH, _HEIGHT, _DEPTH))]
