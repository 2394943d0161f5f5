"""Solo games: starting them, checking and timing their moves, and their results."""
