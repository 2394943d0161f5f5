"""QR codes in the window."""

from functools import lru_cache

import pygame

from mahjong_art.qr_codes import DARK, qr_modules
from mahjong_client.render.canvas import Canvas, Point


def draw_qr_code(canvas: Canvas, text: str, centre: Point, size: float) -> None:
    canvas.image(_qr_image(text, canvas.pixels(size)), centre)


@lru_cache(maxsize=4)
def _qr_image(text: str, side: int) -> pygame.Surface:
    """Every module is the same whole number of pixels, which cameras read best."""
    rows = qr_modules(text)
    module = max(1, side // len(rows))
    side = max(side, module * len(rows))
    margin = (side - module * len(rows)) // 2
    image = pygame.Surface((side, side), pygame.SRCALPHA)
    pygame.draw.rect(image, "white", image.get_rect(), border_radius=2 * module)
    for y, row in enumerate(rows):
        for x in (x for x, is_dark in enumerate(row) if is_dark):
            image.fill(DARK, (margin + x * module, margin + y * module, module, module))
    return image
