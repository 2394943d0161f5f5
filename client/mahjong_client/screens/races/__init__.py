"""Live races: finding a room, and the room itself."""
