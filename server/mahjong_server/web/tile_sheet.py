"""The tiles' faces as style sheets, for elements with `data-tile`.

Each is a picture of its own within its sheet. Cut from one large SVG, a tile would paint them all.
"""

from urllib.parse import quote

from mahjong_art import TILE_CODES, back_svg, tile_svg

_SUITS = "mpsz"


def tile_sheet_css() -> str:
    """The 34 faces of the suits and honours."""
    return "".join(_rule(code, tile_svg(code)) for code in TILE_CODES if code[1] in _SUITS)


def bonus_sheet_css() -> str:
    """The flowers and seasons, and a tile's back."""
    faces = (_rule(code, tile_svg(code)) for code in TILE_CODES if code[1] not in _SUITS)
    return "".join(faces) + _rule("back", back_svg())


def american_sheet_css() -> str:
    """The faces that differ, for tiles within an element that asks for them."""
    pictures = {code: tile_svg(code, "american") for code in TILE_CODES}
    return "".join(
        f'[data-faces="american"] {_rule(code, picture)}'
        for code, picture in pictures.items()
        if picture != tile_svg(code)
    )


def _rule(code: str, svg: str) -> str:
    picture = quote(svg, safe=' "(),/:<=>')
    return f"[data-tile=\"{code}\"]{{background-image:url('data:image/svg+xml,{picture}')}}\n"
