"""What marks a bonus tile's group: flowers are pink with a blossom, seasons blue with a square."""

from mahjong_art.faces.lettering import glyph
from mahjong_art.palette import ROSE, TEAL, WHITE
from mahjong_art.svg import around, circle, place, rect


def flower_tile(number: int, picture: str) -> str:
    blossom = around(circle(0, -8, 7.6, ROSE), 5) + circle(0, 0, 9, ROSE)
    return _panel("#fde0e4", ROSE) + picture + place(blossom, 19, 20) + _number(number, 19, 19.6)


def season_tile(number: int, picture: str) -> str:
    square = rect(4, 4, 25, 28, 6, TEAL)
    return _panel("#d3ecf7", TEAL) + picture + square + _number(number, 16.5, 18)


def _panel(wash: str, border: str) -> str:
    return rect(4.5, 4.5, 81, 99.5, 6, wash, stroke=border, stroke_width=2)


def _number(number: int, x: float, y: float) -> str:
    return glyph(str(number), x, y, 25, WHITE, weight=0.6)
