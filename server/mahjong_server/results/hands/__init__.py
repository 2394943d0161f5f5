"""Finished hands of the table games: their replays, and the standings."""
