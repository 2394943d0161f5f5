"""Four-player mahjong: drawing a table, animating it, and turning input into moves."""
