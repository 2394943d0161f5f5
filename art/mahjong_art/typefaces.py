"""The bundled fonts, and which characters each can draw."""

import json
from bisect import bisect_right
from functools import cache
from pathlib import Path
from typing import NamedTuple

__all__ = ["FALLBACKS", "SANS", "SANS_BOLD", "SANS_TABULAR", "SERIFS", "Typeface"]

_FONTS = Path(__file__).parent / "fonts"


class Typeface(NamedTuple):
    file_name: str
    script: str = "Latn"  # ISO 15924. It picks the rules by which letters join and reorder.

    @property
    def path(self) -> Path:
        return _FONTS / self.file_name

    def covers(self, character: str) -> bool:
        """Answered from a table, so that no font is opened until it is needed."""
        return bisect_right(_coverage_edges()[self.file_name], ord(character)) % 2 == 1


@cache
def _coverage_edges() -> dict[str, list[int]]:
    edges: dict[str, list[int]] = json.loads((_FONTS / "coverage.json").read_bytes())
    return edges


SANS = Typeface("Inter-Medium.otf")
SANS_BOLD = Typeface("Inter-Bold.otf")
SANS_TABULAR = Typeface("Inter-BoldTabular.otf")
SERIFS = (
    Typeface("Fraunces-SemiBold.ttf"),
    Typeface("Fraunces-SemiBoldExtended.ttf"),
    Typeface("Fraunces-SemiBoldVietnamese.ttf"),
)

FALLBACKS = (
    Typeface("NotoSansArabic-Regular.ttf", "Arab"),
    Typeface("NotoSansArmenian-Regular.ttf", "Armn"),
    Typeface("NotoSansDevanagari-Regular.ttf", "Deva"),
    Typeface("NotoSansBengali-Regular.ttf", "Beng"),
    Typeface("NotoSansGeorgian-Regular.ttf", "Geor"),
    Typeface("NotoSansHebrew-Regular.ttf", "Hebr"),
    Typeface("NotoSansTamil-Regular.ttf", "Taml"),
    Typeface("NotoSansThai-Regular.ttf", "Thai"),
    Typeface("NotoEmoji-Medium.ttf"),
    Typeface("DroidSansFallback.ttf", "Hani"),
    Typeface("Unifont.otf"),
)
