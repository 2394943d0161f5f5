"""The screens. Each is one file; a game's own are in its folder."""
