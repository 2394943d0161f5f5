"""Tiles at rest, drawn a rack or a pond at a time, so that a frame copies eight pictures."""

from collections.abc import Iterable
from functools import lru_cache

import pygame

from mahjong_art import FaceSet
from mahjong_client.render import theme
from mahjong_client.render.canvas import Canvas
from mahjong_client.scenes.tables.gilding import draw_tile
from mahjong_client.scenes.tables.pieces import Piece
from mahjong_client.scenes.tables.places import Side, tile_area
from mahjong_engine.tiles import Tile

_MARGIN = 8  # Enough for a tile that is turned on its side.


def paint_resting(canvas: Canvas, pieces: Iterable[Piece], gold: Tile | None) -> None:
    layers: dict[tuple[Side, bool], list[Piece]] = {}
    for piece in pieces:
        layers.setdefault((piece.side, piece.part == "discard"), []).append(piece)
    for layer in layers.values():
        canvas.surface.blit(*_picture(tuple(layer), gold, canvas.surface.size, canvas.faces))


@lru_cache(maxsize=16)
def _picture(
    pieces: tuple[Piece, ...], gold: Tile | None, window: tuple[int, int], faces: FaceSet
) -> tuple[pygame.Surface, tuple[int, int]]:
    first, *rest = (tile_area(piece.at, piece.width, _MARGIN) for piece in pieces)
    patch, corner = Canvas.patch(window, first.unionall(rest))
    patch.chosen_faces = faces
    for piece in pieces:
        if piece.overlaps:
            shadow = tile_area(piece.at, piece.width).move(-1, 0)
            patch.box(shadow, (60, 40, 8, 110), theme.CLEAR, 4)
        draw_tile(patch, piece.tile, piece.at, piece.width, gold, piece.angle)
    # Run-length encoded, its clear and solid stretches need no blending.
    patch.surface.set_alpha(255, pygame.RLEACCEL)
    return patch.surface, corner
