"""SVG as a surface."""

from io import BytesIO

import pygame

# SDL flattens small curves coarsely, so draw larger and shrink.
_OVERSAMPLING = 2


def rasterise(svg: str, width: int, height: int) -> pygame.Surface:
    large = pygame.image.load_sized_svg(
        BytesIO(svg.encode()), (width * _OVERSAMPLING, height * _OVERSAMPLING)
    )
    # A new surface has the byte order that blits fastest, and needs no window to convert for.
    surface = pygame.Surface((width, height), pygame.SRCALPHA)
    surface.blit(pygame.transform.smoothscale(large, (width, height)))
    return surface
