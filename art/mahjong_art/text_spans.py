"""Split a line of text into spans that each need one typeface and one direction."""

import re
import unicodedata
from itertools import groupby
from typing import NamedTuple

from mahjong_art.typefaces import FALLBACKS, Typeface

__all__ = ["TextSpan", "split_spans"]

_JOINERS = "\u200c\u200d"
_REPLACEMENT = "\ufffd"
_UNDRAWN_CATEGORIES = {"Cc", "Cf", "Cs"}
_VARIATION_SELECTORS = re.compile("[\ufe00-\ufe0f\U000e0100-\U000e01ef]")

# Bidirectional classes, cut down to Left, Right and Digit. A dot stands for the rest.
_DIRECTIONS = {"L": "L", "R": "R", "AL": "R", "EN": "D", "AN": "D"}
# A stretch ends at its last letter, so that a score written after a name stays after it.
_RIGHT_TO_LEFT_STRETCH = re.compile("(R(?:[^L]*R)?)")
_NUMBER = re.compile(r"D+(?:\.D+)*")


class TextSpan(NamedTuple):
    text: str
    typeface: Typeface
    right_to_left: bool = False


def split_spans(text: str, preferred: tuple[Typeface, ...]) -> list[TextSpan]:
    """The spans of a left-to-right line, leftmost first. `preferred[0]` must cover ASCII."""
    if text.isascii() and text.isprintable():
        return [TextSpan(text, preferred[0])] if text else []
    clusters = _clusters(text)
    typefaces = preferred + FALLBACKS
    directions = "".join(
        _DIRECTIONS.get(unicodedata.bidirectional(cluster[0]), ".") for cluster in clusters
    )
    spans: list[TextSpan] = []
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
        spans += reversed(joined) if backwards else joined
        start += len(stretch)
    return spans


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


def _fit(cluster: str, typefaces: tuple[Typeface, ...], right_to_left: bool) -> TextSpan:
    """The cluster in the first typeface that has it. Failing that, without its marks."""
    for text in (cluster, cluster[0]):
        for typeface in typefaces:
            if all(typeface.covers(character) or character in _JOINERS for character in text):
                return TextSpan(text, typeface, right_to_left)
    return TextSpan(_REPLACEMENT, FALLBACKS[-1], right_to_left)


def _join(spans: list[TextSpan]) -> list[TextSpan]:
    return [
        TextSpan("".join(span.text for span in alike), *setting)
        for setting, alike in groupby(spans, lambda span: (span.typeface, span.right_to_left))
    ]
