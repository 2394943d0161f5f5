"""Crowds of players, for our server and for its peers."""
