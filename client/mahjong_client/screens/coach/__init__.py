"""The coach: where a finished run lost its time."""
