"""Rebuild the site's small fonts, sounds and icons from the game's own.

Needs fontTools, brotli, soundfile and pygame-ce.
"""

import io
from pathlib import Path

import pygame
import soundfile
from fontTools import subset
from fontTools.ttLib import TTFont

from mahjong_art import icon_svg
from mahjong_art.sound_files import sound_path

ROOT = Path(__file__).parents[2]
FONTS = ROOT / "art" / "mahjong_art" / "fonts"
STATIC = ROOT / "server" / "mahjong_server" / "web" / "static"

# Keep it the same as the `unicode-range` in theme.css.
LATIN = "U+0020-00FF,U+2010-2027,U+2212"
TYPEFACES = ("Inter-Medium.otf", "Inter-Bold.otf", "Fraunces-SemiBold.ttf")
ASCENT_EMS, DESCENT_EMS = 0.94, 0.26
CUES = ("select", "swap", "chow", "pong", "kong", "denied", "tick", "go", "finish")
ICON_SIZES = (180, 512)
FELT = "#0f4538"


def subset_font(name: str) -> None:
    target = STATIC / "fonts" / f"{Path(name).stem}-Latin.woff2"
    options = ["--flavor=woff2", "--layout-features=kern,tnum", "--no-hinting", "--desubroutinize"]
    subset.main([str(FONTS / name), f"--unicodes={LATIN}", f"--output-file={target}", *options])
    # The game's fonts have a raised ascent, and Safari ignores the style sheet's overrides.
    font = TTFont(target, recalcTimestamp=False)
    ascent, descent = (round(font["head"].unitsPerEm * ems) for ems in (ASCENT_EMS, DESCENT_EMS))
    hhea, os2 = font["hhea"], font["OS/2"]
    hhea.ascent = os2.sTypoAscender = os2.usWinAscent = ascent
    hhea.descent = os2.sTypoDescender = -descent
    hhea.lineGap = os2.sTypoLineGap = 0
    os2.usWinDescent = descent
    font.save(target)


def compress_sound(cue: str) -> None:
    samples, rate = soundfile.read(sound_path(cue))
    soundfile.write(STATIC / "sounds" / f"{cue}.mp3", samples, rate, compression_level=0.6)


def draw_icon(size: int) -> None:
    """A home screen wants an opaque square, and may crop it to a circle."""
    icon = pygame.Surface((size, size))
    icon.fill(FELT)
    tile = pygame.image.load_sized_svg(io.BytesIO(icon_svg().encode()), (size * 2 // 3,) * 2)
    icon.blit(tile, tile.get_rect(center=icon.get_rect().center))
    pygame.image.save(icon, STATIC / f"icon-{size}.png")


def main() -> None:
    for name in TYPEFACES:
        subset_font(name)
    for cue in CUES:
        compress_sound(cue)
    for size in ICON_SIZES:
        draw_icon(size)


if __name__ == "__main__":
    main()
