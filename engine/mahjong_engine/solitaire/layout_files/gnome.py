"""GNOME Mahjongg's `.map`: XML whose maps hold tiles, rows, columns and blocks, in whole tiles."""

import re
from collections.abc import Iterable, Iterator
from typing import TypeAlias
from xml.parsers import expat

from mahjong_engine.solitaire.layout import Place
from mahjong_engine.solitaire.layout_files.text import tidied
from mahjong_engine.solitaire.layout_files.unchecked import (
    CUT_OFF,
    UncheckedLayout,
    UnreadableLayout,
)

OPENING = re.compile(r"\s*<")

_Attributes: TypeAlias = dict[str, str]
_Shape: TypeAlias = tuple[str, _Attributes]

_MAX_DEPTH = 16
_DECLARATION = re.compile(r"\A\s*<\?xml[^>]*>")
_NUMBER = re.compile(r"[-+]?(?:[0-9]{1,9}(?:\.[0-9]{0,9})?|\.[0-9]{1,9})")
_UNDEFINED_ENTITY = expat.errors.codes[expat.errors.XML_ERROR_UNDEFINED_ENTITY]
# The attributes that give each shape's first and last column, and its first and last row.
_EXTENTS = {
    "tile": (("x", "x"), ("y", "y")),
    "row": (("left", "right"), ("y", "y")),
    "column": (("x", "x"), ("top", "bottom")),
    "block": (("left", "right"), ("top", "bottom")),
}


class _MapCollector:
    """Gathers each map's name and shapes as the parser meets them."""

    def __init__(self) -> None:
        self.found: list[tuple[str, list[_Shape]]] = []
        self._open: list[_Shape] = []

    def start(self, tag: str, attributes: _Attributes) -> None:
        if len(self._open) > _MAX_DEPTH:
            raise UnreadableLayout(f"It is nested more than {_MAX_DEPTH} levels deep.")
        if tag == "map":
            self.found.append((attributes.get("name", attributes.get("_name", "")), []))
        elif tag in _EXTENTS and "map" in (around := dict(self._open)):
            layer = around.get("layer", {}).get("z", "0")
            self.found[-1][1].append((tag, {"z": layer} | attributes))
        self._open.append((tag, attributes))

    def end(self, _: str) -> None:
        self._open.pop()


def boards(text: str) -> list[UncheckedLayout]:
    maps, parser = _MapCollector(), expat.ParserCreate()
    parser.StartElementHandler, parser.EndElementHandler = maps.start, maps.end
    # A root of our own allows several of the file's, as GNOME does. It also makes any DTD an
    # error, so that no entity is ever expanded or fetched.
    try:
        parser.Parse("<file>" + _DECLARATION.sub("", text), False)
    except expat.ExpatError as error:
        raise UnreadableLayout(_cause(error, text)) from None
    try:
        parser.Parse("</file>", True)
    except expat.ExpatError:
        raise UnreadableLayout(CUT_OFF) from None
    if not maps.found:
        raise UnreadableLayout("It is XML, but holds no <map> of GNOME Mahjongg.")
    return [UncheckedLayout(name, _places(shapes)) for name, shapes in maps.found]


def _cause(error: expat.ExpatError, text: str) -> str:
    if re.search("<!(DOCTYPE|ENTITY)", text, re.IGNORECASE):
        return "It declares a DTD or XML entities, which are not read. Remove its <!DOCTYPE>."
    if error.code == _UNDEFINED_ENTITY:
        return f"It uses an XML entity on line {error.lineno}. Write the character itself."
    return f"It is not valid XML on line {error.lineno}: {expat.ErrorString(error.code)}."


def _places(shapes: Iterable[_Shape]) -> Iterator[Place]:
    for tag, attributes in shapes:
        columns, rows = (_span(tag, attributes, *ends) for ends in _EXTENTS[tag])
        z, half = divmod(_halves(tag, attributes, "z"), 2)
        if half:
            raise UnreadableLayout(f"A <{tag}> lies between two layers: z must be a whole number.")
        yield from (Place(x, y, z) for y in rows for x in columns)


def _span(tag: str, attributes: _Attributes, first: str, last: str) -> range:
    start, end = _halves(tag, attributes, first), _halves(tag, attributes, last)
    if end < start:
        raise UnreadableLayout(
            f"A <{tag}> runs backwards, from {first} {start / 2:g} to {last} {end / 2:g}."
        )
    return range(start, end + 1, 2)


def _halves(tag: str, attributes: _Attributes, name: str) -> int:
    written = attributes.get(name, "0").strip()
    if not _NUMBER.fullmatch(written) or not (2 * float(written)).is_integer():
        raise UnreadableLayout(
            f'A <{tag}> has {name}="{tidied(written)}", '
            "which is not a number such as 3 or 3.5, or is too long."
        )
    return int(2 * float(written))
