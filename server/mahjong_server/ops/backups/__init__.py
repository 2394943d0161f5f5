"""A whole server as one file, for either database."""
