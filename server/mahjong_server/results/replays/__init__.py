"""Runs as files that can be checked offline."""
