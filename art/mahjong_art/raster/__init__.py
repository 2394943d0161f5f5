"""Turning the art into pixels, for the window and for link previews. Only this needs pygame."""
