"""Mah's `.mah`: JSON whose boards list their tiles by layer and row, in half tiles."""

import json
import re
from collections.abc import Iterator

from mahjong_engine.solitaire.layout import Place
from mahjong_engine.solitaire.layout_files.unchecked import (
    CUT_OFF,
    UncheckedLayout,
    UnreadableLayout,
)

OPENING = re.compile(r"\s*(\{|\[\s*([][{]|\Z))")


def boards(text: str) -> list[UncheckedLayout]:
    document = _parsed(text)
    listed = document.get("boards") if isinstance(document, dict) else document
    if not isinstance(listed, list) or not listed:
        raise UnreadableLayout('It is JSON, but lists no "boards" of Mah.')
    return [_board(entry if isinstance(entry, dict) else {}) for entry in listed]


def _parsed(text: str) -> object:
    try:
        return json.loads(text, strict=False)
    except json.JSONDecodeError as error:
        is_at_end = error.msg != "Extra data" and not re.search("[][{},]", text[error.pos :])
        if is_at_end or error.msg.startswith("Unterminated"):
            raise UnreadableLayout(CUT_OFF) from None
        place = f"line {error.lineno}, column {error.colno}"
        raise UnreadableLayout(f"It is not valid JSON at {place}.") from None
    except RecursionError:
        raise UnreadableLayout("It is nested far too deep for a layout.") from None
    except ValueError:
        raise UnreadableLayout("It holds a number that is too long to read.") from None


def _board(entry: dict[str, object]) -> UncheckedLayout:
    name = entry.get("name")
    return UncheckedLayout(name if isinstance(name, str) else "", _places(entry.get("map")))


def _places(layers: object) -> Iterator[Place]:
    if not isinstance(layers, list):
        raise UnreadableLayout('It has no "map" that lists its layers.')
    for layer in layers:
        z, rows = _numbered(layer, "a layer", "[z, rows]")
        if not isinstance(rows, list):
            raise UnreadableLayout(f"Its map has no list of rows at z = {z}.")
        for row in rows:
            y, cells = _numbered(row, "a row", "[y, cells]")
            for cell in cells if isinstance(cells, list) else [cells]:
                yield from (Place(x, y, z) for x in _columns(cell))


def _columns(cell: object) -> range:
    start, tiles = _numbered(cell if isinstance(cell, list) else [cell, 1], "a run", "[x, count]")
    if (count := _whole(tiles)) < 1:
        raise UnreadableLayout(f"Its map has a run of {count} tiles.")
    return range(start, start + 2 * count, 2)


def _numbered(entry: object, kind: str, form: str) -> tuple[int, object]:
    if not isinstance(entry, list) or len(entry) != 2:
        raise UnreadableLayout(f"Its map has {kind} that is not written as {form}.")
    return _whole(entry[0]), entry[1]


def _whole(number: object) -> int:
    """Some programs write every number as 1.0."""
    if type(number) is int or (type(number) is float and number.is_integer()):
        return int(number)
    written = "a list or object" if isinstance(number, list | dict) else json.dumps(number)[:40]
    raise UnreadableLayout(f"Its map has {written} where a whole number belongs.")
