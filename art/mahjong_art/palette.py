"""The paints of the tile faces."""

IVORY = "#fbf5e4"
INK = "#1b2233"
RED = "#c8202a"
BLUE = "#17469e"
GREEN = "#0b6e3d"
LEAF = "#4aa85c"
GOLD = "#e5a52c"
