"""One secret, committed deal a day for each game."""
