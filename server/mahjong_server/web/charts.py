"""Where a chart's marks go, in percent of its box, so that it stretches and its text does not."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from mahjong_art.formatting import clock_text
from mahjong_protocol.profiles import DayPlayed
from mahjong_server.web.time_distribution import TimeDistribution

_MOST_TICKS = 6
_TIME_STEPS_S = (2, 5, 10, 30, 60, 120, 300, 600, 1_200)
_SCORE_STEPS = (100, 200, 500, 1_000, 2_000, 5_000, 10_000, 25_000)


class AxisTick(NamedTuple):
    at: float
    label: str


class HistogramBar(NamedTuple):
    x: float
    width: float
    height: float
    label: str
    runs: int
    holds_median: bool


class Histogram(NamedTuple):
    bars: list[HistogramBar]
    ticks: list[AxisTick]
    best: str
    median: str


class TrendPoint(NamedTuple):
    x: float
    y: float
    played: DayPlayed


class TrendChart(NamedTuple):
    points: list[TrendPoint]
    levels: list[AxisTick]


def histogram(spread: TimeDistribution) -> Histogram:
    def text(ms: int) -> str:
        return clock_text(ms, decimals=0)

    slot, tallest = 100 / len(spread.buckets), max(bucket.runs for bucket in spread.buckets)
    bars = [
        HistogramBar(
            x=round(slot * (index + 0.08), 2),
            width=round(slot * 0.84, 2),
            height=round(max(1.5, 100 * runs / tallest), 2) if runs else 0,
            label=f"{text(start)} to {text(end)}" if end else f"{text(start)} or more",
            runs=runs,
            holds_median=start <= spread.median and (end is None or spread.median < end),
        )
        for index, (start, end, runs) in enumerate(spread.buckets)
    ]
    span_s = (spread.buckets[-1].start - spread.buckets[0].start) / 1000
    step_s = next((s for s in _TIME_STEPS_S if span_s < s * _MOST_TICKS), _TIME_STEPS_S[-1])
    ticks = [
        AxisTick(round(slot * index, 2), text(bucket.start))
        for index, bucket in enumerate(spread.buckets)
        if bucket.start % (step_s * 1000) == 0
    ]
    return Histogram(bars, ticks, text(spread.best), text(spread.median))


def trend(history: Sequence[DayPlayed]) -> TrendChart | None:
    """Scores by date, of the runs that were played out. It takes two to make a line."""
    days = sorted((day for day in history if day.ended == "played"), key=lambda day: day.day)
    if len(days) < 2:
        return None
    lowest, highest = min(day.score for day in days), max(day.score for day in days)
    fitting = (step for step in _SCORE_STEPS if highest - lowest < step * (_MOST_TICKS - 1))
    step = next(fitting, _SCORE_STEPS[-1])
    floor = lowest // step * step
    ceiling = max(floor + step, ceil(highest / step) * step)
    first, span = days[0].day, days[-1].day - days[0].day

    def y_of(score: int) -> float:
        return round(100 * (ceiling - score) / (ceiling - floor), 2)

    return TrendChart(
        [
            TrendPoint(round(100 * ((day.day - first) / span), 2), y_of(day.score), day)
            for day in days
        ],
        [AxisTick(y_of(score), f"{score:,}") for score in range(floor, ceiling + 1, step)],
    )
