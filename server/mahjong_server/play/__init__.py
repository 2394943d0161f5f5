"""Games in progress: dailies, runs, rooms, races and tables."""
