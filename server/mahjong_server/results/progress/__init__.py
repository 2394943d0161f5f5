"""A player's own runs over time, and their personal bests."""
