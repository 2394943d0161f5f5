"""The leaderboards of the games for one player."""
