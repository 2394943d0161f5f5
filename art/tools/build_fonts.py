"""Rebuild the bundled fonts and their coverage table from the upstream files. Needs fontTools."""

import argparse
import json
from itertools import groupby
from pathlib import Path

from fontTools.ttLib import TTFont

FONTS = Path(__file__).parents[1] / "mahjong_art" / "fonts"
FIGURES = "Inter-BoldTabular.otf"
NOTO_SCRIPTS = (
    "Arabic",
    "Armenian",
    "Bengali",
    "Devanagari",
    "Georgian",
    "Hebrew",
    "Tamil",
    "Thai",
)
UPSTREAM_NAMES = {
    "Inter-Medium.otf": "Inter-Medium.otf",
    "Inter-Bold.otf": "Inter-Bold.otf",
    FIGURES: "Inter-Bold.otf",
    "Fraunces-SemiBold.ttf": "fraunces-latin-600-normal.woff",
    "Fraunces-SemiBoldExtended.ttf": "fraunces-latin-ext-600-normal.woff",
    "Fraunces-SemiBoldVietnamese.ttf": "fraunces-vietnamese-600-normal.woff",
    "NotoEmoji-Medium.ttf": "noto-emoji-emoji-500-normal.woff",
    "DroidSansFallback.ttf": "DroidSansFallback.ttf",
    "Unifont.otf": "unifont.otf",
} | {f"NotoSans{script}-Regular.ttf": f"NotoSans{script}-Regular.ttf" for script in NOTO_SCRIPTS}
ASCENT_EMS = 1.3


def make_digits_tabular(font: TTFont) -> None:
    """pygame cannot turn on OpenType features, so map digits straight to their `tnum` forms."""
    gsub = font["GSUB"].table
    tabular: dict[str, str] = {}
    for record in gsub.FeatureList.FeatureRecord:
        if record.FeatureTag == "tnum":
            for index in record.Feature.LookupListIndex:
                for subtable in gsub.LookupList.Lookup[index].SubTable:
                    tabular |= getattr(subtable, "ExtSubTable", subtable).mapping
    digits = {digit: tabular[font.getBestCmap()[digit]] for digit in b"0123456789"}
    for table in font["cmap"].tables:
        if table.isUnicode():
            table.cmap |= digits
    # Upstream's widths differ by a hair, which rounds to a pixel at some sizes.
    widths = font["hmtx"]
    for glyph in digits.values():
        widths[glyph] = (widths[digits[ord("0")]][0], widths[glyph][1])


def raise_ascent(font: TTFont) -> None:
    """SDL_ttf moves the baseline down, and does not say so, when an accent passes the ascent."""
    ascent = round(font["head"].unitsPerEm * ASCENT_EMS)
    font["hhea"].ascent = font["OS/2"].sTypoAscender = font["OS/2"].usWinAscent = ascent


def coverage_edges(font: TTFont) -> list[int]:
    """The code points at which coverage starts and stops, alternately."""
    edges = []
    for _, run in groupby(enumerate(sorted(font.getBestCmap())), lambda pair: pair[1] - pair[0]):
        points = [point for _, point in run]
        edges += [points[0], points[-1] + 1]
    return edges


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("upstream", type=Path, help="a folder with the unpacked font packages")
    upstream = parser.parse_args().upstream
    coverage = {}
    for name, upstream_name in UPSTREAM_NAMES.items():
        source = next(upstream.rglob(upstream_name), None)
        if source is None:
            parser.error(f"{upstream_name} is not under {upstream}")
        font = TTFont(source, recalcBBoxes=False, recalcTimestamp=False)
        font.flavor = None
        if name == FIGURES:
            make_digits_tabular(font)
        raise_ascent(font)
        font.save(FONTS / name)
        coverage[name] = coverage_edges(font)
    rows = (f'  "{name}": {json.dumps(edges)}' for name, edges in coverage.items())
    (FONTS / "coverage.json").write_text("{\n" + ",\n".join(rows) + "\n}\n", encoding="utf-8")


if __name__ == "__main__":
    main()
