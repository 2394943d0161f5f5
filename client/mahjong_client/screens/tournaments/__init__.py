"""Finding, creating and following tournaments."""
