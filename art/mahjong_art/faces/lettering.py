"""Characters drawn as paths, so that a tile needs no font."""

import json
from functools import cache
from importlib.resources import files
from typing import TypedDict

from mahjong_art.svg import place, shape

_EM = 1000
_INDEX_SIZE = 27


class _GlyphOutline(TypedDict):
    width: int
    path: str


@cache
def _outlines() -> dict[str, _GlyphOutline]:
    source = files("mahjong_art.faces") / "outlines.json"
    outlines: dict[str, _GlyphOutline] = json.loads(source.read_bytes())
    return outlines


def glyph(character: str, x: float, y: float, size: float, colour: str, weight: float = 1) -> str:
    """A character centred on (x, y), its strokes thickened by `weight`."""
    scale = size / _EM
    path = _outlines()[character]["path"]
    return place(shape(path, colour, stroke=colour, stroke_width=weight / scale), x, y, scale)


def corner_index(character: str, colour: str) -> str:
    """The digit or letter at the top left. Artwork keeps clear of it."""
    width = _outlines()[character]["width"] * _INDEX_SIZE / _EM
    return glyph(character, max(14, 6.5 + width / 2), 16.2, _INDEX_SIZE, colour, weight=0.7)
