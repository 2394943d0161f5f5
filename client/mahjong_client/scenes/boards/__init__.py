"""The parts of the leaderboard and profile screens."""
