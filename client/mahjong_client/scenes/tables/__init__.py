"""Four-player tables: the hall, a lobby, the table itself and replays of its hands."""
