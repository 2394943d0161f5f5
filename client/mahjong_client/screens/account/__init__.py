"""Connecting to a server, signing in, settings and the player's account."""
