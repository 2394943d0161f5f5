"""Layouts drawn as text.

A line is a row of tiles, and a character is half a tile wide. A digit is the left half of a pile
that many tiles high, and a `v` after it moves the pile down by half a row. What is drawn to the
right of a `|` is laid on top of what is drawn to its left.
"""

import re

from mahjong_engine.solitaire.layout import Layout

_PILE = re.compile(r"([1-9])(v?)")


def drawn(name: str, picture: str) -> Layout:
    """
    >>> drawn("Cairn", "1 1 2| 2").layers
    3
    """
    rows = [line.split("|") for line in picture.splitlines()]
    margin = min(len(row[0]) - len(row[0].lstrip()) for row in rows if row[0].strip())
    places: list[tuple[int, int, int]] = []
    heights: dict[tuple[int, int], int] = {}
    for sheet in range(max(map(len, rows))):
        for number, row in enumerate(rows):
            line = "".join(row[sheet : sheet + 1])[0 if sheet else margin :]
            for pile in _PILE.finditer(line):
                x, y = pile.start(), 2 * number + len(pile[2])
                cells = [(x, y), (x + 1, y), (x, y + 1), (x + 1, y + 1)]
                floor = max(heights.get(cell, 0) for cell in cells) if sheet else 0
                top = floor + int(pile[1])
                places += [(x, y, z) for z in range(floor, top)]
                heights.update(dict.fromkeys(cells, top))
    return Layout.of(name, places)
