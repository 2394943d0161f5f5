"""Makes a shared result's picture. A worker calls it, so the server itself never loads pygame."""

import os
from collections.abc import Sequence

from mahjong_art.preview_contents import Preview


def preview_png(preview: Preview, bars: Sequence[float]) -> bytes:
    os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"  # Its greeting would go down the worker's pipe.
    from mahjong_art.raster.preview_picture import draw_preview

    return draw_preview(preview, bars)
