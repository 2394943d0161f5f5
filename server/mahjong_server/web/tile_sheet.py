"""The 34 faces of the suits and honours as one style sheet, for elements with `data-tile`.

Each is a picture of its own within it. Cut from one large SVG, every tile would paint them all.
"""

from urllib.parse import quote

from mahjong_art import TILE_CODES, tile_svg

_SUITS = "mpsz"


def tile_sheet_css() -> str:
    return "".join(_rule(code) for code in TILE_CODES if code[1] in _SUITS)


def _rule(code: str) -> str:
    picture = quote(tile_svg(code), safe=' "(),/:<=>')
    return f"[data-tile=\"{code}\"]{{background-image:url('data:image/svg+xml,{picture}')}}\n"
