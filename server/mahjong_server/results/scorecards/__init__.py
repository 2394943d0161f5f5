"""Results put into words."""
