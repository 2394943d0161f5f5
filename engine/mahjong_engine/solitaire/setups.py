"""A table as JSON: its places, its faces and its par."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from mahjong_engine.errors import BadSetup
from mahjong_engine.game import Setup
from mahjong_engine.solitaire.faces import FOURS, GROUP_OF
from mahjong_engine.solitaire.layout import MAX_SPAN, MAX_TILES, Layout
from mahjong_engine.solitaire.weekdays import MAX_DAILY_TILES, WEEKDAYS
from mahjong_engine.tiles import Tile

MAX_PAR_MS = 86_400_000

_REQUIRED = {"layout", "places", "faces", "par_ms"}
_DIFFICULTIES = [weekday.difficulty for weekday in WEEKDAYS]


def setup_of(layout: Layout, faces: Sequence[Tile], par_ms_per_tile: int) -> Setup:
    return {
        "layout": layout.name,
        "places": [list(place) for place in layout.places],
        "faces": list(faces),
        "par_ms": par_ms_per_tile * len(faces),
    }


def check(setup: Setup) -> None:
    """Raises `BadSetup` unless this is a well-formed table. It need not be clearable."""
    if not isinstance(setup, Mapping) or setup.keys() - {"difficulty"} != _REQUIRED:
        raise BadSetup("A table has layout, places, faces and par_ms, and may have a difficulty.")
    tiles = len(_checked_layout(setup["layout"], setup["places"]).places)
    counts = _group_sizes(setup["faces"], tiles)
    for group, count in counts.items():
        if count % 2:
            raise BadSetup(f"An odd number of tiles match {FOURS[group][0]}.")
    if type(setup["par_ms"]) is not int or not 0 < setup["par_ms"] <= MAX_PAR_MS:
        raise BadSetup(f"par_ms must be a whole number from 1 to {MAX_PAR_MS}.")
    if "difficulty" in setup:
        if setup["difficulty"] not in _DIFFICULTIES:
            raise BadSetup(f"The difficulty must be one of {', '.join(_DIFFICULTIES)}.")
        if tiles > MAX_DAILY_TILES or max(counts.values()) > 4:
            raise BadSetup(f"A daily table has at most {MAX_DAILY_TILES} tiles, and four alike.")


def _checked_layout(name: Any, places: Any) -> Layout:
    if not isinstance(name, str):
        raise BadSetup("The layout's name must be text.")
    if not isinstance(places, list) or not all(map(_is_place, places[: MAX_TILES + 1])):
        raise BadSetup(f"The places must be a list of [x, y, z], each from 0 to {MAX_SPAN - 1}.")
    layout = Layout.of(name, places)
    if [list(place) for place in layout.places] != places:
        raise BadSetup("The places must start at the origin, in order of layer, row and column.")
    return layout


def _is_place(place: Any) -> bool:
    return (
        isinstance(place, list)
        and len(place) == 3
        and all(type(number) is int and 0 <= number < MAX_SPAN for number in place)
    )


def _group_sizes(faces: Any, tiles: int) -> Counter[int]:
    if not isinstance(faces, list) or len(faces) != tiles:
        raise BadSetup(f"The faces must be a list of {tiles}, one for each place.")
    if not all(isinstance(face, str) and face in GROUP_OF for face in faces):
        raise BadSetup("Each face must be a tile's code, such as 5m.")
    return Counter(GROUP_OF[face] for face in faces)
