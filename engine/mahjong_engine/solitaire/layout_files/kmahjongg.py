"""KMahjongg's `.layout`: a picture of each layer, in which `1` is a tile's top-left quarter."""

import re

from mahjong_engine.solitaire.layout_files.text import tidied
from mahjong_engine.solitaire.layout_files.unchecked import (
    CUT_OFF,
    UncheckedLayout,
    UnreadableLayout,
    grid_places,
)

OPENING = re.compile(r"\s*k?mahjongg-layout-v", re.IGNORECASE)

_SIZE_NAMES = {"w": "width", "h": "height", "d": "depth"}
_FIRST_VERSION_SIZES = {"w": 32, "h": 16, "d": 5}
_NAME = re.compile(r"^# *name:(.*)", re.MULTILINE | re.IGNORECASE)


def boards(text: str) -> list[UncheckedLayout]:
    header, *lines = (line.partition("#")[0].strip() for line in text.lstrip().split("\n"))
    version = OPENING.sub("", header, count=1)
    if not lines:
        raise UnreadableLayout(CUT_OFF)
    if version not in ("1.0", "1.1"):
        raise UnreadableLayout(f'It is KMahjongg version "{tidied(version)}", not 1.0 or 1.1.')
    sizes = dict(_FIRST_VERSION_SIZES) if version == "1.0" else {}
    cells = "".join(line for line in lines if line[:1] not in _SIZE_NAMES)
    if not cells:
        raise UnreadableLayout(CUT_OFF)
    sizes |= {line[0]: _size(line) for line in lines if line[:1] in _SIZE_NAMES}
    for letter, size_name in _SIZE_NAMES.items():
        if letter not in sizes:
            example = f"{letter}{_FIRST_VERSION_SIZES[letter]}"
            raise UnreadableLayout(f'It gives no {size_name}. Add a line such as "{example}".')
    name = _NAME.search(text)
    return [
        UncheckedLayout(
            name[1] if name else "", grid_places(cells, sizes["w"], sizes["h"], sizes["d"])
        )
    ]


def _size(line: str) -> int:
    digits = line[1:].strip()
    if not re.fullmatch("[0-9]{1,3}", digits) or not int(digits):
        size_name = _SIZE_NAMES[line[0]]
        raise UnreadableLayout(f'Its {size_name} "{tidied(digits)}" is not a number from 1 to 999.')
    return int(digits)
