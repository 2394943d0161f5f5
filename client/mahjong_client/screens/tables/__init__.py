"""Four-player tables: finding one, its lobby, playing, standings and replays."""
