"""QR codes, dark on white whatever the theme, since many cameras read no other kind."""

import segno

QUIET_ZONE = 4
"""The blank modules that a reader needs on each side."""
DARK = "#0b2e27"


def qr_modules(text: str) -> list[list[bool]]:
    """Rows of modules, true where dark, with the quiet zone around them."""
    return [list(map(bool, row)) for row in _encode(text).matrix_iter(border=QUIET_ZONE)]


def qr_svg(text: str) -> str:
    """Has no size of its own, so it fills whatever holds it."""
    drawing = _encode(text).svg_inline(
        border=QUIET_ZONE, dark=DARK, light="#fff", omitsize=True, svgclass=None, lineclass=None
    )
    return drawing.replace(
        "<svg", '<svg xmlns="http://www.w3.org/2000/svg" shape-rendering="crispEdges"', 1
    )


def _encode(text: str) -> segno.QRCode:
    return segno.make_qr(text, error="m")
