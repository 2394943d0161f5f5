"""A player's profile."""
