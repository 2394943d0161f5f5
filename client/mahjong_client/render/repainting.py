"""Paints only the parts of the window that differ from the last frame."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import filterfalse

from pygame import Rect, Surface

from mahjong_client.render.blits import Blit


class Repainter:
    def __init__(self) -> None:
        self._background: Surface | None = None
        self._blits: Sequence[Blit] = ()

    def forget(self) -> None:
        """The surface may no longer hold the last picture."""
        self._background = None

    def paint(self, surface: Surface, background: Surface, blits: Sequence[Blit]) -> bool:
        """Whether anything was painted."""
        if background is not self._background:
            patches = [surface.get_rect()]
        elif blits == self._blits:
            return False
        else:
            patches = _merged(blit.area for blit in _differences(self._blits, blits))
        self._background, self._blits = background, blits
        areas = [blit.area for blit in blits]
        for patch in patches:
            surface.set_clip(patch)
            surface.blit(background, patch, patch)
            for index in patch.collidelistall(areas):
                blit = blits[index]
                surface.blit(blit.image, blit.area, blit.part)
        surface.set_clip(None)
        return True


def _differences(old: Sequence[Blit], new: Sequence[Blit]) -> set[Blit]:
    """The blits that came, went, or changed their order, which decides what lies on top."""
    changed = set(old) ^ set(new)
    before, after = ([*filterfalse(changed.__contains__, blits)] for blits in (old, new))
    if before == after:
        return changed
    places = {blit: place for place, blit in enumerate(before)}
    steady = {before[place] for place in _longest_increasing(places[blit] for blit in after)}
    repeated = {each for blits in (before, after) for each, n in Counter(blits).items() if n > 1}
    return changed | repeated | (places.keys() - steady)


def _longest_increasing(numbers: Iterable[int]) -> set[int]:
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
