"""The 27 shapes of the daily table. `pictures` says how to read them."""

from collections.abc import Mapping

from mahjong_engine.solitaire.layout import Layout
from mahjong_engine.solitaire.pictures import drawn
from mahjong_engine.solitaire.weekdays import Size

_SMALL = (
    drawn(
        "Lantern",
        """
            1 1
         1 2 2 2 1
        1 2 2 2 2 1
        1 2 2 2 2 1
         1 2 2 2 1
            1 1
             1
             1
        """,
    ),
)

POOLS: Mapping[Size, tuple[Layout, ...]] = {"small": _SMALL}
SHAPES = tuple(shape for pool in POOLS.values() for shape in pool)
