"""The 27 shapes of the daily table. `pictures` says how to read them."""

from collections.abc import Mapping

from mahjong_engine.solitaire.layout import Layout
from mahjong_engine.solitaire.pictures import drawn
from mahjong_engine.solitaire.weekdays import Size

_SMALL = (
    drawn(
        "Lantern",
        """
             1
            2 2
         1 2 2 2 1
        1 1 2 2 1 1
        1 1 2 2 1 1
         1 2 2 2 1
            2 2
           1 1 1
        """,
    ),
    drawn(
        "Kite",
        """
             2
           2 3 2
        1 2 3 3 2 1
          2 3 3 2
           2 3 2
             2
              1
               1 2
        """,
    ),
    drawn(
        "Moon Gate",
        """
          2v3 3 2v
         3v      3v
        2v        2v
        2v        2v
         3v      3v
        1v2v2v2v2v1v
        """,
    ),
    drawn(
        "Fan",
        """
          2 2 2 2
        2 2 3 3 2 2
         2 2 3 2 2
          1  1  1
            2 2
             2
        """,
    ),
    drawn(
        "Gold Ingot",
        """
            2 2
        2  3 4 3  2
        2 2 2 2 2 2
         2 2 2 2 2
          1 1 1 1
        """,
    ),
    drawn(
        "Four Winds",
        """
             2
            3 3
         3       3
        2 3  4  3 2
         3       3
            3 3
             2
        """,
    ),
    drawn(
        "Pine",
        """
             2
            2 2
          1 2 2 1
           2 2 2
         1 2 2 2 1
        1 2 2 2 2 1
             2
             2
        """,
    ),
    drawn(
        "Compass Rose",
        """
             2
         1   2   1
           2 3 2
        2 2 3 3 2 2
           2 3 2
         1   2   1
             2
        """,
    ),
    drawn(
        "Ginkgo Leaf",
        """
         2 2   2 2
        2 2 2 2 2 2
         1 2 3 2 1
           2 3 2
             2
             2
              2
        """,
    ),
    drawn(
        "Cloud",
        """
          2 2
         2 3 3  2
        2 2 3 3 3 2
         2 2 2 2 2

          1   1   1
        """,
    ),
)

_MEDIUM = (
    drawn(
        "Lotus",
        """
             2
        2   3 3   2
        3   3 3   3
         3 3 3 3 3
           3 3 3
             1
        1 1  1  1 1
        """,
    ),
    drawn(
        "Butterfly",
        """
        2 1     1 2
        2 3  2  3 2
         2 3 3 3 2
             3
          2 3 3 2
         2 2   2 2
         1       1
        """,
    ),
    drawn(
        "Little Turtle",
        """
             2
        1    2    1
         1 2 2 2 1
          2 3 3 2
          2 4 4 2
          2 3 3 2
         1 2 2 2 1
        1    2    1
        """,
    ),
    drawn(
        "Plum Blossom",
        """
            2 2
        2v2v3 3 2v2v
        2v3v 4v 3v2v

         2 3   3 2
         2 2   2 2
        """,
    ),
    drawn(
        "Crane",
        """
        2 3
          3
          3
          3 3 3 2
          2 4 4 3 2
            3 3 2 2v
             2
           1 2
        """,
    ),
    drawn(
        "Drum",
        """
         3 3 3 3 3
        2 2 2 2 2 2
        2 2 2 2 2 2
         3 3 3 3 3
          1     1
         1 1   1 1
        """,
    ),
    drawn(
        "Bamboo Grove",
        """
        2 1  2    2
        3    3  1 3
        2    2    2
        2    2 1  2
        3 1  3    3
        2    2  1 2
        2    2    2
        3    3    3
        """,
    ),
    drawn(
        "Temple Bell",
        """
             2
           2 3 2
          2 3 3 2
          2 3 3 2
          2 2 2 2
         2 2 2 2 2
        1 1 1 1 1 1
             1
        """,
    ),
)

_LARGE = (
    drawn(
        "Koi",
        """
            3 3
           3 4 3
         2 3 4 3 2
        2  3 4 3  2
            4 4
             3
           3 3 3
         2 2   2 2
        """,
    ),
    drawn(
        "Paifang Gate",
        """
          2 3 3 2
        2  2 2 2  2
        2 3 3 3 3 2
         3       3
         3 2 2 2 3
         2       2
         2       2
        2 2     2 2
        """,
    ),
    drawn(
        "Stone Arch",
        """
          3v4 4 3v
        3v4v4 4 4v3v
        3v4v    4v3v
        3v        3v
        3v        3v
        2v2v    2v2v
        """,
    ),
    drawn(
        "Pagoda",
        """
             2
          2 3 3 2
            3 3
         2 2 3 2 2
           3 3 3
        2 2 2 2 2 2
          2 3 3 2
          2     2
        """,
    ),
    drawn(
        "Hourglass",
        """
        2 2 2 2 2 2
         2 2 3 2 2
           2 3 2
             4
             4
           2 3 2
         2 2 3 2 2
        2 2 2 2 2 2
        """,
    ),
    drawn(
        "Junk",
        """
             2
             3 2
         2   3 3
         3   3 3 2
        2 3  3 3 3
             2
        2 3 3 3 3 2
          2 2 2 2
        """,
    ),
    drawn(
        "Abacus",
        """
        2 2 2 2 2 2
        2  3   3  2
        2 2 2 2 2 2
        2  3      2
        2  3   3  2
        2      3  2
        2 2 2 2 2 2
        """,
    ),
    drawn(
        "Twin Pavilions",
        """
           4
         4 4 4
        3 3 3 3
         3   3
               4
             4 4 4
            3 3 3 3
             3   3
        """,
    ),
    drawn(
        "Palace",
        """
           2 3 2
        2   3 3   2
        3 3 3 3 3 3
         2 3 3 3 2
         2 2   2 2
        2 2 2 2 2 2
        """,
    ),
)

POOLS: Mapping[Size, tuple[Layout, ...]] = {"small": _SMALL, "medium": _MEDIUM, "large": _LARGE}
SHAPES = tuple(shape for pool in POOLS.values() for shape in pool)
