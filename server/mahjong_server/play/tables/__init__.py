"""Four-player tables: hands played in rooms, through the move log."""
