"""Split a line of text into runs that each need one typeface and one direction."""

import re
import unicodedata
from itertools import groupby
from typing import NamedTuple

from mahjong_art.typefaces import FALLBACKS, Typeface

__all__ = ["Run", "split_runs"]

_JOINERS = "\u200c\u200d"
_REPLACEMENT = "\ufffd"
_UNDRAWN_CATEGORIES = {"Cc", "Cf", "Cs"}
_VARIATION_SELECTORS = re.compile("[\ufe00-\ufe0f\U000e0100-\U000e01ef]")

# Bidirectional classes, cut down to Left, Right and Digit. A dot stands for the rest.
_DIRECTIONS = {"L": "L", "R": "R", "AL": "R", "EN": "D", "AN": "D"}
# A stretch ends at its last letter, so that a score written after a name stays after it.
_RIGHT_TO_LEFT_STRETCH = re.compile("(R(?:[^L]*R)?)")
_NUMBER = re.compile(r"D+(?:\.D+)*")


class Run(NamedTuple):
    text: str
    typeface: Typeface
    right_to_left: bool = False


def split_runs(text: str, preferred: tuple[Typeface, ...]) -> list[Run]:
    """The runs of a left-to-right line, leftmost first. `preferred[0]` must cover ASCII."""
    if text.isascii() and text.isprintable():
        return [Run(text, preferred[0])] if text else []
    clusters = _clusters(text)
    typefaces = preferred + FALLBACKS
    directions = "".join(
        _DIRECTIONS.get(unicodedata.bidirectional(cluster[0]), ".") for cluster in clusters
    )
    runs: list[Run] = []
    start = 0
    for stretch in _RIGHT_TO_LEFT_STRETCH.split(directions):
        backwards = stretch.startswith("R")
        numbers_marked = _NUMBER.sub(lambda number: "D" * len(number[0]), stretch)
        joined = _join(
            [
                _fit(cluster, typefaces, backwards and direction != "D")
                for cluster, direction in zip(clusters[start:], numbers_marked, strict=False)
            ]
        )
        runs += reversed(joined) if backwards else joined
        start += len(stretch)
    return runs


def _clusters(text: str) -> list[str]:
    """Each visible character with the marks and joiners that must share its typeface."""
    clusters: list[str] = []
    for character in unicodedata.normalize("NFC", _VARIATION_SELECTORS.sub("", text)):
        category = unicodedata.category(character)
        if clusters and (category.startswith("M") or character in _JOINERS):
            clusters[-1] += character
        elif character.isspace():
            clusters.append(character if category == "Zs" else " ")
        elif category not in _UNDRAWN_CATEGORIES:
            clusters.append(character)
    return clusters


def _fit(cluster: str, typefaces: tuple[Typeface, ...], right_to_left: bool) -> Run:
    """The cluster in the first typeface that has it. Failing that, without its marks."""
    for text in (cluster, cluster[0]):
        for typeface in typefaces:
            if all(typeface.covers(character) or character in _JOINERS for character in text):
                return Run(text, typeface, right_to_left)
    return Run(_REPLACEMENT, FALLBACKS[-1], right_to_left)


def _join(runs: list[Run]) -> list[Run]:
    return [
        Run("".join(run.text for run in alike), *setting)
        for setting, alike in groupby(runs, lambda run: (run.typeface, run.right_to_left))
    ]
