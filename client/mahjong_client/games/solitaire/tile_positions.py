"""Where each of a layout's tiles lies on the page."""

from pygame import FRect

from mahjong_art.tile_body import FACE_HEIGHT, TILE_WIDTH
from mahjong_client.render.canvas import Point
from mahjong_engine.solitaire.layout import Layout, Mask

# Both in tile widths.
HEIGHT = FACE_HEIGHT / TILE_WIDTH
DEPTH = 0.115

DAILY_WIDTHS = (76, 61)
"""Every daily fits at one of these, so its faces can be drawn before it is dealt."""


class TilePositions:
    def __init__(self, layout: Layout, area: FRect, widths: tuple[int, ...] = DAILY_WIDTHS) -> None:
        """Centred in `area`, at the first of `widths` that fits, or else as large as will."""
        self.layout = layout
        corners = [(x / 2 + z * DEPTH, y / 2 * HEIGHT - z * DEPTH) for x, y, z in layout.places]
        xs, ys = zip(*corners, strict=True)
        left, right, top, bottom = min(xs) - DEPTH, max(xs) + 1, min(ys), max(ys) + HEIGHT + DEPTH
        room = min(area.width / (right - left), area.height / (bottom - top))
        self.width = width = next((width for width in widths if width <= room), room)
        across, down = (left + right) / 2, (top + bottom) / 2
        self.faces = [
            FRect(area.centerx, area.centery, width, width * HEIGHT).move(
                (x - across) * width, (y - down) * width
            )
            for x, y in corners
        ]
        # A tile's sides show at its left and below, so the tiles that lie there come later.
        places = layout.places
        self.back_to_front = sorted(
            range(len(places)), key=lambda i: (places[i].z, places[i].y - places[i].x)
        )
        depth, stacked = DEPTH * width, (self.faces[index] for index in self.back_to_front)
        self._bodies = [face.union(face.move(-depth, depth)) for face in stacked]

    def tile_at(self, point: Point, present: Mask) -> int | None:
        """The tile whose face or side is seen there."""
        near = FRect(point, (1, 1)).collidelistall(self._bodies)
        under = (self.back_to_front[n] for n in near[::-1] if self._bodies[n].collidepoint(point))
        return next((index for index in under if present >> index & 1), None)
