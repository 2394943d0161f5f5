"""Rebuild the glyph outlines that tile faces are written with. Needs fontTools."""

import argparse
import json
from pathlib import Path

from fontTools.pens.boundsPen import BoundsPen
from fontTools.pens.svgPathPen import SVGPathPen
from fontTools.pens.transformPen import TransformPen
from fontTools.ttLib import TTFont

PACKAGE = Path(__file__).parents[1] / "mahjong_art"
BRUSH_CHARACTERS = "一二三四伍六七八九萬東南西北發中梅蘭菊竹春夏秋冬合"
INDEX_CHARACTERS = "123456789ESWN"
EM = 1000


def trace(font_path: Path, characters: str) -> dict[str, dict[str, object]]:
    """Each character's width and SVG path, with its ink centred on the origin."""
    font = TTFont(font_path)
    glyphs = font.getGlyphSet()
    scale = EM / font["head"].unitsPerEm
    outlines = {}
    for character in characters:
        glyph = glyphs[font.getBestCmap()[ord(character)]]
        bounds = BoundsPen(glyphs)
        glyph.draw(bounds)
        left, bottom, right, top = (edge * scale for edge in bounds.bounds)
        pen = SVGPathPen(glyphs, ntos=lambda number: str(round(number)))
        centred = (scale, 0, 0, -scale, -(left + right) / 2, (bottom + top) / 2)
        glyph.draw(TransformPen(pen, centred))
        outlines[character] = {"width": round(right - left), "path": pen.getCommands()}
    return outlines


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("brush_font", type=Path, help="LXGWWenKai-Bold.ttf")
    outlines = trace(parser.parse_args().brush_font, BRUSH_CHARACTERS)
    outlines |= trace(PACKAGE / "fonts" / "Inter-Bold.otf", INDEX_CHARACTERS)
    text = json.dumps(outlines, ensure_ascii=False, indent=1)
    (PACKAGE / "faces" / "outlines.json").write_text(text + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
