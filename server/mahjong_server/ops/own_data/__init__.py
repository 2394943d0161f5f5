"""Exporting and erasing all that is stored about one player."""
