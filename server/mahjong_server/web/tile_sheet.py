"""The 34 faces of the suits and honours as one picture, which `.tile` in theme.css cuts up."""

from mahjong_art import TILE_CODES, TILE_HEIGHT, TILE_WIDTH
from mahjong_art.faces import CLASSIC_FACES
from mahjong_art.svg import document, place
from mahjong_art.tile_body import face_up

_SUITS = "mpsz"
_RANKS = 9
_MARGIN = 3


def tile_sheet_svg() -> str:
    """A row for each suit, and a column for each rank."""
    across, down = TILE_WIDTH + 2 * _MARGIN, TILE_HEIGHT + 2 * _MARGIN
    tiles = "".join(
        place(
            '<use href="#blank"/>' + CLASSIC_FACES[code](),
            (int(code[0]) - 1) * across + _MARGIN,
            _SUITS.index(code[1]) * down + _MARGIN,
        )
        for code in TILE_CODES
        if code[1] in _SUITS
    )
    sheet = document(
        _RANKS * across, len(_SUITS) * down, f'<defs><g id="blank">{face_up()}</g></defs>{tiles}'
    )
    # A cell is rounded to whole pixels, and the picture must stretch with it to stay in register.
    return sheet.replace("<svg", '<svg preserveAspectRatio="none"', 1)
