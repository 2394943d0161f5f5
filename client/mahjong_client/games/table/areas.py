"""Where each part of a table lies on the page."""

from enum import IntEnum

from pygame import FRect

from mahjong_client.render.canvas import Point
from mahjong_engine.game import Seat
from mahjong_engine.table import TableView


class TableSide(IntEnum):
    """In turn order, from the viewer's own."""

    NEAR = 0
    RIGHT = 1
    FAR = 2
    LEFT = 3


LARGE, MEDIUM, SMALL = 63, 37, 33
"""The widths of tiles: in the near hand, among the discards, and in the other seats' racks."""

TRAY = FRect(256, 136, 768, 458)
CENTRE = FRect(524, 269, 232, 192)
RACKS = {
    TableSide.NEAR: FRect(32, 604, 1216, 160),
    TableSide.RIGHT: FRect(1036, 136, 212, 458),
    TableSide.FAR: FRect(256, 16, 768, 110),
    TableSide.LEFT: FRect(32, 136, 212, 458),
}
NAMEPLATES = {side: FRect(rack.left + 12, rack.top + 9, 188, 46) for side, rack in RACKS.items()}
DISCARD_AREAS = {
    TableSide.NEAR: FRect(412, 483, 456, 101),
    TableSide.RIGHT: FRect(782, 264, 228, 202),
    TableSide.FAR: FRect(412, 146, 456, 101),
    TableSide.LEFT: FRect(270, 264, 228, 202),
}
ACTIONS = FRect(410, 614, 460, 46)
WAITS_AREA = FRect(892, 610, 344, 54)
WALL: Point = (304, 212)


def near_seat(view: TableView) -> Seat:
    return view["you"]["seat"] if "you" in view else 0


def side_of(view: TableView, seat: Seat) -> TableSide:
    return TableSide((seat - near_seat(view)) % 4)


def tile_area(centre: Point, width: float, margin: float = 0) -> FRect:
    area = FRect(0, 0, width + 2 * margin, width * 4 / 3 + 2 * margin)
    area.center = centre
    return area
