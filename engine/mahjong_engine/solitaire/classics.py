"""The classic layouts, of 144 tiles each. `pictures` says how to read them."""

from mahjong_engine.solitaire.pictures import drawn

TURTLE = drawn(
    "Turtle",
    """
      1 1 1 1 1 1 1 1 1 1 1 1     |
          1 2 2 2 2 2 2 1         |
        1 1 2 3 3 3 3 2 1 1       |
    1v1 1 1 2 3 4 4 3 2 1 1 1 1v1v|             1v
      1 1 1 2 3 4 4 3 2 1 1 1     |
        1 1 2 3 3 3 3 2 1 1       |
          1 2 2 2 2 2 2 1         |
      1 1 1 1 1 1 1 1 1 1 1 1     |
    """,
)

CLASSICS = (TURTLE,)
