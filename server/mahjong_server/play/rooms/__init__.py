"""Places where players gather, ready up and play rounds. Nothing here knows a game."""
