"""Tiles as SVG, and the fonts and sounds that go with them. Only `raster` needs a library."""

from mahjong_art.emblems import MEDAL_TIERS, medal_svg, seal_svg, ticket_svg
from mahjong_art.faces import FaceSet
from mahjong_art.tile_body import TILE_HEIGHT, TILE_WIDTH
from mahjong_art.tiles import TILE_CODES, back_svg, icon_svg, tile_svg

__all__ = [
    "MEDAL_TIERS",
    "TILE_CODES",
    "TILE_HEIGHT",
    "TILE_WIDTH",
    "FaceSet",
    "back_svg",
    "icon_svg",
    "medal_svg",
    "seal_svg",
    "ticket_svg",
    "tile_svg",
]
