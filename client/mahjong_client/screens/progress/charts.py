"""Drawing one of the progress screen's charts."""

from functools import lru_cache
from io import BytesIO
from math import dist

import pygame
from pygame import FRect

from mahjong_art.progress_charts import Chart, Mark
from mahjong_client.render import theme
from mahjong_client.render.canvas import Canvas, Point
from mahjong_client.render.text import Style

_PADDING, _REACH = 28, 14


def mark_near(chart: Chart, card: FRect, point: Point) -> Mark | None:
    plot = _plot(card)
    if not chart.marks or not card.collidepoint(point):
        return None
    nearest = min(chart.marks, key=lambda mark: dist(_at(plot, mark), point))
    return nearest if dist(_at(plot, nearest), point) <= _REACH else None


def draw_chart(canvas: Canvas, chart: Chart, card: FRect, pointed_at: Mark | None) -> None:
    left, right, plot = card.left + _PADDING, card.right - _PADDING, _plot(card)
    canvas.card(card)
    canvas.caption(chart.title, (left, card.top + 28))
    canvas.text(chart.figure, (left, card.top + 60), 32, theme.GOLD, Style.FIGURES)
    canvas.text(chart.note, (right, card.top + 62), 17, style=Style.BOLD, align="right")
    if not chart.marks:
        canvas.paragraph(chart.when_empty, (card.centerx, plot.centery - 12), 400, align="centre")
        return
    for height, label in chart.levels:
        y = plot.top + plot.height * height / 100
        canvas.rule(plot.left, plot.right, y)
        canvas.text(label, (plot.left - 14, y), 13, theme.MUTED, Style.FIGURES, "right")
    inked, points = plot.inflate(8, 8), tuple(_at(plot, mark) for mark in chart.marks)
    size = canvas.pixels(inked.width), canvas.pixels(inked.height)
    canvas.image(_line(points, tuple(inked), size), inked.center)
    canvas.dots(points, 3 if len(points) > 30 else 4, theme.JADE)
    canvas.dot(points[-1], 5, theme.GOLD)
    if pointed_at:
        canvas.dot(_at(plot, pointed_at), 6, theme.IVORY)
        advice = f"{pointed_at.text} · click to watch"
        canvas.text(advice, (right, card.top + 28), 15, theme.MUTED, align="right")


def _plot(card: FRect) -> FRect:
    return FRect(card.left + 78, card.top + 104, card.width - 110, card.height - 132)


def _at(plot: FRect, mark: Mark) -> Point:
    return plot.left + plot.width * mark.x / 100, plot.top + plot.height * mark.y / 100


@lru_cache(maxsize=4)
def _line(
    points: tuple[Point, ...], box: tuple[float, ...], size: tuple[int, int]
) -> pygame.Surface:
    """Through SVG, since pygame has no smooth, thick line."""
    path = "L".join(f"{x:.1f} {y:.1f}" for x, y in points)
    svg = (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{" ".join(map(str, box))}">'
        f'<path d="M{path}" fill="none" stroke="rgb{theme.JADE}" stroke-opacity="0.7" '
        'stroke-width="2" stroke-linejoin="round"/></svg>'
    )
    return pygame.image.load_sized_svg(BytesIO(svg.encode()), size)
