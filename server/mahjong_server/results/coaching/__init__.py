"""Showing a player where a run lost its time."""
