"""Starting a run, playing it, and its result."""
