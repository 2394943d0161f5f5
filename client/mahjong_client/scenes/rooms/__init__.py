"""Live races: finding a room, its lobby, racing in it and watching."""
