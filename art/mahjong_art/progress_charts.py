"""The progress page's charts: their words, and where their marks go. Each client only draws."""

from collections.abc import Callable, Sequence
from datetime import datetime
from math import ceil, floor
from statistics import fmean
from typing import NamedTuple, Protocol

from mahjong_art.formatting import clock_text, counted
from mahjong_art.result_words import Outcome, best_figure

NO_RUNS = "Play a game, and your times will be charted here."
_MOST_LEVELS = 5
_TIME_STEPS_MS = [1000 * s for s in (1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 1_800, 3_600)]
_RATE_STEPS = (0.05, 0.1, 0.2, 0.5, 1, 2, 5, 10)
_TILE_STEPS = (1, 2, 5, 10, 20, 50, 100)


class ChartedRun(Protocol):
    @property
    def finished_at(self) -> datetime: ...
    @property
    def time_ms(self) -> int | None: ...
    @property
    def average_ms(self) -> int | None: ...
    @property
    def moves_per_second(self) -> float | None: ...
    @property
    def tiles_left(self) -> int: ...


class ChartedProgress(Protocol):
    @property
    def game(self) -> str: ...
    @property
    def runs(self) -> Sequence[ChartedRun]: ...
    @property
    def best(self) -> Outcome | None: ...
    @property
    def best_average_ms(self) -> int | None: ...


class Mark(NamedTuple):
    """In percent of the chart's box, from its top left."""

    x: float
    y: float
    text: str
    run: int
    """Its index among the runs."""


class Chart(NamedTuple):
    title: str
    figure: str
    """The latest value."""
    note: str
    marks: list[Mark]
    levels: list[tuple[float, str]]
    """Each grid line's height, as a mark's `y`, and its label."""
    when_empty: str

    @property
    def points(self) -> str:
        """The line through the marks, as SVG spells it."""
        return " ".join(f"{mark.x},{mark.y}" for mark in self.marks)


def charts_of(progress: ChartedProgress) -> list[Chart]:
    runs, best, best_average = progress.runs, progress.best, progress.best_average_ms
    averages = [run.average_ms for run in runs]
    rates = [run.moves_per_second for run in runs]
    tiles = [run.tiles_left for run in runs]
    if best_average is not None:
        about_averages = f"Best {_time(best_average)}"
    else:
        about_averages = _summary("Best here", min, averages, _time)
    return [
        _chart(
            "Time",
            f"Best {best_figure(progress.game, best)}" if best else "",
            [run.time_ms for run in runs],
            _Scale(_TIME_STEPS_MS, _time, _whole_seconds),
            "No run here was played to its end.",
        ),
        _chart(
            "Average of five",
            about_averages,
            averages,
            _Scale(_TIME_STEPS_MS, _time, _whole_seconds),
            "It takes five runs in a row, four of them played out. "
            "The fastest and the slowest are dropped.",
        ),
        _chart(
            "Moves a second",
            _summary("Mean", fmean, rates, _rate),
            rates,
            _Scale(_RATE_STEPS, _rate, _rate),
            "No run here was on the clock for long enough.",
        ),
        _chart(
            "Tiles left",
            _summary("Mean", fmean, tiles, "{:.1f}".format),
            tiles,
            _Scale(_TILE_STEPS, _count, _count),
            NO_RUNS,
        ),
    ]


def span_text(runs: Sequence[ChartedRun]) -> str:
    """Which runs the charts hold. Dates are in UTC, as the server sends them."""
    first, last = (f"{run.finished_at.day} {run.finished_at:%b %Y}" for run in (runs[0], runs[-1]))
    days = f"on {last}" if first == last else f"from {first} to {last}"
    return f"{counted(len(runs), 'run')} {days}"


class _Scale(NamedTuple):
    steps: Sequence[float]
    """The gaps that there may be between grid lines."""
    text: Callable[[float], str]
    level_text: Callable[[float], str]


def _chart(
    title: str, note: str, values: Sequence[float | None], scale: _Scale, when_empty: str
) -> Chart:
    known = {index: value for index, value in enumerate(values) if value is not None}
    if not known:
        return Chart(title, "–", note, [], [], when_empty)
    lowest, highest = min(known.values()), max(known.values())
    least_step = (highest - lowest) / (_MOST_LEVELS - 1)
    widest = scale.steps[-1] * ceil(least_step / scale.steps[-1])
    step = next((step for step in scale.steps if step >= least_step), widest)
    bottom = floor(lowest / step)
    top = max(bottom + 1, ceil(highest / step))

    def x_of(index: int) -> float:
        return round(100 * index / (len(values) - 1), 2) if len(values) > 1 else 50

    def y_of(value: float) -> float:
        return round(100 * (top - value / step) / (top - bottom), 2)

    marks = [Mark(x_of(i), y_of(value), scale.text(value), i) for i, value in known.items()]
    levels = [(y_of(n * step), scale.level_text(n * step)) for n in range(bottom, top + 1)]
    return Chart(title, marks[-1].text, note, marks, levels, when_empty)


def _summary(
    label: str,
    summarise: Callable[[list[float]], float],
    values: Sequence[float | None],
    text: Callable[[float], str],
) -> str:
    known = [value for value in values if value is not None]
    return f"{label} {text(summarise(known))}" if known else ""


def _time(ms: float) -> str:
    return clock_text(round(ms))


def _whole_seconds(ms: float) -> str:
    return clock_text(round(ms), decimals=0)


def _rate(moves: float) -> str:
    return f"{moves:.2f}"


def _count(tiles: float) -> str:
    return f"{tiles:.0f}"
