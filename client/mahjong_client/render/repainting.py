"""Putting a picture on a surface that holds the one before, by painting only where they differ."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import filterfalse

from pygame import Rect, Surface

from mahjong_client.render.strokes import Stroke


class Repainter:
    def __init__(self) -> None:
        self._background: Surface | None = None
        self._strokes: Sequence[Stroke] = ()

    def forget(self) -> None:
        """The surface may no longer hold the last picture."""
        self._background = None

    def paint(self, surface: Surface, background: Surface, strokes: Sequence[Stroke]) -> bool:
        """Whether anything was painted."""
        if background is not self._background:
            patches = [surface.get_rect()]
        elif strokes == self._strokes:
            return False
        else:
            patches = _merged(stroke.area for stroke in _differences(self._strokes, strokes))
        self._background, self._strokes = background, strokes
        areas = [stroke.area for stroke in strokes]
        for patch in patches:
            surface.set_clip(patch)
            surface.blit(background, patch, patch)
            for index in patch.collidelistall(areas):
                stroke = strokes[index]
                surface.blit(stroke.image, stroke.area, stroke.part)
        surface.set_clip(None)
        return True


def _differences(old: Sequence[Stroke], new: Sequence[Stroke]) -> set[Stroke]:
    """All but the most that both have in the same order, which settles what lies on top."""
    changed = set(old) ^ set(new)
    before, after = ([*filterfalse(changed.__contains__, strokes)] for strokes in (old, new))
    if before == after:
        return changed
    places = {stroke: place for place, stroke in enumerate(before)}
    steady = {before[place] for place in _longest_rise(places[stroke] for stroke in after)}
    repeated = {
        each for strokes in (before, after) for each, n in Counter(strokes).items() if n > 1
    }
    return changed | repeated | (places.keys() - steady)


def _longest_rise(numbers: Iterable[int]) -> set[int]:
    """The members of a longest increasing subsequence."""
    ends: list[int] = []
    before: dict[int, int | None] = {}
    for number in dict.fromkeys(numbers):
        length = bisect_left(ends, number)
        before[number] = ends[length - 1] if length else None
        ends[length : length + 1] = [number]
    rise, last = set(), ends[-1] if ends else None
    while last is not None:
        rise.add(last)
        last = before[last]
    return rise


def _merged(areas: Iterable[Rect]) -> list[Rect]:
    """Patches that cover the areas, and do not overlap."""
    patches: list[Rect] = []
    for area in areas:
        while (touched := area.collidelist(patches)) >= 0:
            area = area.union(patches.pop(touched))
        patches.append(area)
    return patches
