"""The chart of tiles left against time, for the run, the leader and par."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from io import BytesIO
from itertools import pairwise
from math import dist

import pygame
from pygame import FRect

from mahjong_art.formatting import clock_text
from mahjong_art.scorecards import SCORECARDS
from mahjong_client.render import theme
from mahjong_client.render.canvas import Canvas, Point
from mahjong_client.render.text import Style
from mahjong_client.screens.coach.run_analysis import RunAnalysis
from mahjong_protocol.coaching import Pace, PaceKind

CARD = FRect(32, 112, 720, 308)
PLOT = FRect(CARD.left + 58, CARD.top + 68, CARD.width - 92, CARD.height - 108)

_COLOURS: dict[PaceKind, theme.Colour] = {
    "own": theme.GOLD,
    "leader": theme.JADE,
    "par": theme.IVORY,
}
_INKED = PLOT.inflate(8, 8)
_TIME_STEPS_S = (1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 1_800, 3_600)
_MOST_TIME_MARKS = 7
_NAME_WIDTH = 170
_BADGE_RADIUS, _BADGE_PITCH = 11, 26


class PaceChart:
    def __init__(self, analysis: RunAnalysis) -> None:
        self._analysis = analysis
        self._paces = analysis.coaching.paces
        self._own_ms = analysis.clock_ms(len(analysis.timeline.steps) - 1)
        self._span_ms = max(1_000, self._own_ms, *(pace.points[-1][0] for pace in self._paces))
        self._most = max(count for pace in self._paces for _, count in pace.points)
        self._badges = self._place_badges()
        self._lines = self._lines_svg()

    def time_at(self, x: float) -> float:
        return (x - PLOT.left) / PLOT.width * self._span_ms

    def draw(self, canvas: Canvas, chosen: int) -> None:
        canvas.card(CARD)
        heading = SCORECARDS[self._analysis.timeline.run.game].remaining_heading
        canvas.caption(heading, (CARD.left + 24, CARD.top + 30))
        self._draw_legend(canvas)
        self._draw_axes(canvas)
        size = canvas.pixels(_INKED.width), canvas.pixels(_INKED.height)
        canvas.image(_rasterised(self._lines, size), _INKED.center)
        x, y = self._before(chosen)
        canvas.box(FRect(x - 1, PLOT.top, 2, PLOT.height), (255, 255, 255, 110), theme.CLEAR, 0)
        for index, centre in self._badges:
            foot = self._before(index)
            stem = FRect(foot[0], min(foot[1], centre[1]), 1, abs(foot[1] - centre[1]))
            canvas.box(stem, theme.tint(theme.CORAL), theme.CLEAR, 0)
        canvas.dot((x, y), 5, theme.IVORY)
        for place, (index, centre) in enumerate(self._badges, 1):
            if index == chosen:
                canvas.dot(centre, _BADGE_RADIUS + 3, theme.IVORY)
            draw_badge(canvas, place, centre)

    def _place_badges(self) -> list[tuple[int, Point]]:
        """Each lesson's step, and the nearest spot above or below it that no other badge has."""
        badges: list[tuple[int, Point]] = []
        for lesson in self._analysis.lessons:
            x, y = self._before(lesson.step)
            levels = [y + side * _BADGE_PITCH * n for n in range(1, 8) for side in (-1, 1)]
            spots = [(x, level) for level in levels if PLOT.top <= level <= PLOT.bottom]
            free = (s for s in spots if all(dist(s, at) >= _BADGE_PITCH - 1 for _, at in badges))
            badges.append((lesson.step, next(free, spots[0])))
        return badges

    def _at(self, ms: float, count: float) -> Point:
        return (
            PLOT.left + PLOT.width * ms / self._span_ms,
            PLOT.bottom - PLOT.height * count / self._most,
        )

    def _before(self, index: int) -> Point:
        return self._at(self._analysis.clock_ms(index), self._analysis.remaining(index))

    def _draw_legend(self, canvas: Canvas) -> None:
        x, y = CARD.right - 24, CARD.top + 30
        for pace in reversed(self._paces):
            name = f"Leader: {pace.name}" if pace.kind == "leader" else pace.name
            x -= canvas.text(name, (x, y), 14, theme.MUTED, align="right", fit=_NAME_WIDTH) + 28
            dashes = [(0, 5), (8, 5), (16, 5)] if pace.kind == "par" else [(0, 21)]
            for offset, length in dashes:
                ink = theme.tint(_COLOURS[pace.kind])
                canvas.box(FRect(x + offset, y - 1, length, 3), ink, theme.CLEAR, 1)
            x -= 18

    def _draw_axes(self, canvas: Canvas) -> None:
        for count in range(0, self._most + 1, 10 * -(-self._most // 70)):
            _, y = self._at(0, count)
            canvas.rule(PLOT.left, PLOT.right, y)
            canvas.text(str(count), (PLOT.left - 14, y), 13, theme.MUTED, Style.FIGURES, "right")
        for ms in range(0, self._span_ms + 1, _time_step_ms(self._span_ms)):
            at = self._at(ms, 0)[0], PLOT.bottom + 20
            canvas.text(clock_text(ms, decimals=0), at, 13, theme.MUTED, Style.FIGURES, "centre")

    def _lines_svg(self) -> str:
        """Through SVG, since pygame has no smooth, thick or dashed line."""
        box = f"{_INKED.x} {_INKED.y} {_INKED.width} {_INKED.height}"
        shapes = "".join([*self._pause_bands(), *map(self._line, reversed(self._paces))])
        return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{box}">{shapes}</svg>'

    def _pause_bands(self) -> Iterator[str]:
        for pause in self._analysis.pauses:
            end_ms = self._analysis.clock_ms(pause.step)
            (left, _), (right, _) = self._at(end_ms - pause.cost_ms, 0), self._at(end_ms, 0)
            yield (
                f'<rect x="{left}" y="{PLOT.top}" width="{right - left}" height="{PLOT.height}" '
                f'fill="rgb{theme.SKY}" fill-opacity="0.16"/>'
            )

    def _line(self, pace: Pace) -> str:
        ink = f"rgb{_COLOURS[pace.kind]}"
        stroke = f'fill="none" stroke="{ink}" stroke-linejoin="round" stroke-linecap="round"'
        if pace.kind == "par":
            dashed = 'stroke-width="1.8" stroke-dasharray="5 6" stroke-opacity="0.8"'
            return f'<path d="{self._path(pace.points)}" {stroke} {dashed}/>'
        if pace.kind == "leader":
            return f'<path d="{self._path(_step_line(pace.points))}" {stroke} stroke-width="2"/>'
        path = self._path(_step_line([*pace.points, (self._own_ms, pace.points[-1][1])]))
        return (
            f'<path d="{path}V{PLOT.bottom}H{PLOT.left}Z" fill="{ink}" fill-opacity="0.1"/>'
            f'<path d="{path}" {stroke} stroke-width="2.8"/>'
        )

    def _path(self, points: Sequence[tuple[int, int]]) -> str:
        return "M" + "L".join("{:.1f} {:.1f}".format(*self._at(*point)) for point in points)


def draw_badge(canvas: Canvas, place: int, centre: Point) -> None:
    """A lesson's number, the same on the chart as in the list."""
    canvas.dot(centre, _BADGE_RADIUS, theme.CORAL)
    canvas.text(str(place), centre, 14, theme.INK, Style.FIGURES, "centre")


def _step_line(points: Sequence[tuple[int, int]]) -> list[tuple[int, int]]:
    """Turns points into a step line, on which a count holds until it changes."""
    treads = [[(ms, before), (ms, after)] for (_, before), (ms, after) in pairwise(points)]
    return [points[0], *(corner for tread in treads for corner in tread)]


def _time_step_ms(span_ms: int) -> int:
    least_s = span_ms / 1000 / _MOST_TIME_MARKS
    hours = -(-int(least_s) // 3_600)
    return 1000 * next((step for step in _TIME_STEPS_S if step >= least_s), 3_600 * hours)


@lru_cache(maxsize=1)
def _rasterised(svg: str, size: tuple[int, int]) -> pygame.Surface:
    image = pygame.Surface(size, pygame.SRCALPHA)  # In the byte order that blits fastest.
    image.blit(pygame.image.load_sized_svg(BytesIO(svg.encode()), size))
    return image
