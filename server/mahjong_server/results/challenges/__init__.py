"""“Beat my time” links, and the pictures with which they preview."""
